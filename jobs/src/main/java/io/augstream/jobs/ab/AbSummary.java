package io.augstream.jobs.ab;

import io.augstream.benchmarks.method.AgreementTally;
import io.augstream.benchmarks.method.WarmUp;
import io.augstream.benchmarks.statistics.Percentiles;
import io.augstream.benchmarks.statistics.Ratio;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The comparison so far.
 *
 * @param ratio null until a pair of samples is timed, and once the gate has failed
 * @param gated whether the arms run one pipeline, and so must agree
 * @param skipped samples that were unreadable, or that an arm rejected
 * @param ratios the raw samples: a's time over b's in each of the latest blocks
 */
public record AbSummary(
    @Nullable Ratio ratio,
    List<ArmFigures> arms,
    boolean gated,
    AgreementTally gate,
    long skipped,
    List<WarmUp> warmUps,
    double[] ratios) {

  /** One arm's figures. The percentiles are of the latest images, and null where the ratio is. */
  public record ArmFigures(
      ArmSpec side,
      long images,
      @Nullable Percentiles wallUsPerImage,
      Map<String, Double> stageUsPerImage) {}

  /** The verdict, or why there is none. */
  public String headline() {
    if (!gate.passed()) {
      return "no speed figure: the arms disagree on %s of %s samples, first on %s"
          .formatted(gate.failed(), gate.compared(), gate.failures().get(0));
    }
    return ratio == null
        ? "no speed figure: too few samples were timed"
        : "b's speed against a's over " + arms.get(0).images + " images: " + ratio.describe();
  }

  /** A line for each arm, and for whatever qualifies the verdict. */
  public List<String> details() {
    List<String> lines = new ArrayList<>();
    for (int arm = 0; arm < 2; arm++) {
      ArmSpec side = arms.get(arm).side;
      Percentiles time = arms.get(arm).wallUsPerImage;
      if (time != null) {
        lines.add(
            String.format(
                Locale.ROOT,
                "%s: %s on %s: median %.0f us an image (p10 %.0f, p90 %.0f, p95 %.0f)",
                arm == 0 ? "a" : "b",
                side.pipeline(),
                side.engine(),
                time.median(),
                time.p10(),
                time.p90(),
                time.p95()));
      }
    }
    if (gate.compared() > 0) {
      lines.add("over " + gate.compared() + " samples, " + gate.describeWorst());
    }
    if (!gated) {
      lines.add("the pipelines differ, so their outputs are not required to agree");
    }
    if (skipped > 0) {
      lines.add(skipped + " samples were rejected, and count in no figure");
    }
    if (!warmUps.stream().allMatch(WarmUp::settled)) {
      lines.add("the JIT had not settled when timing began");
    }
    return lines;
  }
}
