package io.augstream.jobs.ab;

import io.augstream.benchmarks.method.AgreementTally;
import io.augstream.benchmarks.method.Round;
import io.augstream.benchmarks.method.Timing;
import io.augstream.benchmarks.method.WarmUp;
import io.augstream.benchmarks.statistics.Percentiles;
import io.augstream.benchmarks.statistics.Ratio;
import io.augstream.sample.Limits;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.collections4.queue.CircularFifoQueue;
import org.jspecify.annotations.Nullable;

/** Where all workers' measurements meet. Its memory is bounded, however long the job runs. */
final class AbResults {
  private static final int BLOCKS_KEPT = 4000;

  final List<ArmSpec> sides;
  final Limits limits;
  final Duration warmUpLimit;
  private final AbMetrics metrics;
  private final CircularFifoQueue<Double> ratios = new CircularFifoQueue<>(BLOCKS_KEPT);
  private final CircularFifoQueue<Round> rounds = new CircularFifoQueue<>(2 * BLOCKS_KEPT);
  private final Timing[] totals = {Timing.NONE, Timing.NONE};
  private final List<WarmUp> warmUps = new ArrayList<>();
  private AgreementTally gate = AgreementTally.NONE;
  private long skipped;

  /** The last ratio, which is kept because it takes thousands of resamplings. */
  private @Nullable Ratio judged;

  private long blocks;
  private long blocksJudged;

  AbResults(ArmSpec a, ArmSpec b, Limits limits, Duration warmUpLimit) {
    sides = List.of(a, b);
    this.limits = limits;
    this.warmUpLimit = warmUpLimit;
    metrics = new AbMetrics(a, b, this::ratio);
  }

  boolean gated() {
    return sides.get(0).resolvedPipeline().equals(sides.get(1).resolvedPipeline());
  }

  synchronized void warmed(WarmUp warmUp) {
    warmUps.add(warmUp);
  }

  synchronized void refused(int samples) {
    skipped += samples;
  }

  synchronized void timed(Round round) {
    rounds.add(round);
    for (int arm = 0; arm < 2; arm++) {
      totals[arm] = totals[arm].plus(round.timings().get(arm));
      metrics.timed(arm, round.timings().get(arm));
    }
  }

  synchronized void paired(double ratio) {
    ratios.add(ratio);
    blocks++;
  }

  synchronized void compared(AgreementTally sample) {
    gate = gate.plus(sample);
    metrics.compared(sample, gate);
  }

  synchronized AbSummary summary() {
    Ratio ratio = ratio().orElse(null);
    List<AbSummary.ArmFigures> arms = List.of(figures(0, ratio != null), figures(1, ratio != null));
    double[] raw = ratio == null ? new double[0] : raw();
    return new AbSummary(ratio, arms, gated(), gate, skipped, List.copyOf(warmUps), raw);
  }

  private synchronized Optional<Ratio> ratio() {
    if (blocksJudged < blocks) {
      judged = Ratio.paired(List.of(raw()));
      blocksJudged = blocks;
    }
    return gate.passed() ? Optional.ofNullable(judged) : Optional.empty();
  }

  private double[] raw() {
    return ratios.stream().mapToDouble(Double::doubleValue).toArray();
  }

  private AbSummary.ArmFigures figures(int arm, boolean valid) {
    double[] micros =
        rounds.stream()
            .map(round -> round.timings().get(arm))
            .mapToDouble(timing -> timing.microsPerImage(timing.wall()))
            .toArray();
    return new AbSummary.ArmFigures(
        sides.get(arm),
        totals[arm].images(),
        valid ? Percentiles.of(micros) : null,
        valid ? totals[arm].stages() : Map.of());
  }
}
