package io.augstream.benchmarks.method;

import io.augstream.Engines;
import io.augstream.agreement.Agreement;
import io.augstream.agreement.Distance;
import io.augstream.engine.Engine;
import io.augstream.pipeline.Pipeline;
import io.augstream.sample.Limits;
import io.augstream.sample.Outcome;
import io.augstream.sample.Output;
import io.augstream.sample.Request;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * What comparing two arms' outputs has shown so far.
 *
 * @param compared samples, rejected ones included
 * @param failed samples on which the arms disagreed
 * @param failures the first few of those, each with its reason
 * @param worst the largest distances seen
 */
public record AgreementTally(long compared, long failed, List<String> failures, Distance worst) {
  public static final AgreementTally NONE = new AgreementTally(0, 0, List.of(), Distance.NONE);

  private static final int FAILURES_KEPT = 5;

  /** The CPU engine that gives a second opinion on this one. */
  public static String referenceFor(String engine) {
    return isStepByStep(engine) ? "fused" : "native";
  }

  /**
   * Compares this engine's outcome with another's. Tolerances follow the native engine's picture.
   */
  public static Agreement compare(String engine, Outcome made, Outcome other, Output output) {
    return isStepByStep(engine)
        ? Agreement.of(other, made, output)
        : Agreement.of(made, other, output);
  }

  private static boolean isStepByStep(String engine) {
    return engine.equals("native");
  }

  /** Compares an engine with the other CPU engine. */
  public static AgreementTally check(
      Pipeline pipeline, String engine, Limits limits, List<Request> batches) {
    String tested = isStepByStep(engine) ? referenceFor(engine) : engine;
    return check(
        pipeline,
        () -> Engines.create(tested),
        () -> Engines.create(referenceFor(tested)),
        limits,
        batches);
  }

  /** Compares an engine with a reference on these batches, with reordering as given and off. */
  public static AgreementTally check(
      Pipeline pipeline,
      Supplier<Engine> engine,
      Supplier<Engine> reference,
      Limits limits,
      List<Request> batches) {
    AgreementTally gate = NONE;
    for (Pipeline variant :
        pipeline.reorder() ? List.of(pipeline, inOrder(pipeline)) : List.of(pipeline)) {
      String note = variant.reorder() == pipeline.reorder() ? "" : " (reordering off)";
      try (Arm tested = new Arm(variant, engine.get(), limits);
          Arm trusted = new Arm(variant, reference.get(), limits)) {
        for (Request batch : batches) {
          List<Outcome> actual = tested.outcomes(batch);
          List<Outcome> expected = trusted.outcomes(batch);
          for (int i = 0; i < actual.size(); i++) {
            Agreement agreement = Agreement.of(actual.get(i), expected.get(i), variant.output());
            gate = gate.plus(of(actual.get(i).id() + note, agreement));
          }
        }
      }
    }
    return gate;
  }

  /** The gate after one sample. */
  public static AgreementTally of(String id, Agreement agreement) {
    List<String> failures =
        agreement.agrees() ? List.of() : List.of(id + ": " + agreement.reason());
    return new AgreementTally(1, failures.size(), failures, agreement.distance());
  }

  public AgreementTally plus(AgreementTally other) {
    return new AgreementTally(
        compared + other.compared,
        failed + other.failed,
        Stream.concat(failures.stream(), other.failures.stream()).limit(FAILURES_KEPT).toList(),
        worst.max(other.worst));
  }

  public boolean passed() {
    return failed == 0;
  }

  public String describeWorst() {
    return String.format(
        Locale.ROOT,
        "outputs differ by at most %.2f levels in an image's mean, %d in one element, and %.2f"
            + " pixels of offset",
        worst.meanLevels(),
        worst.maxLevels(),
        worst.shiftPixels());
  }

  private static Pipeline inOrder(Pipeline pipeline) {
    return new Pipeline(
        pipeline.name(),
        pipeline.seed(),
        false,
        pipeline.steps(),
        pipeline.views(),
        pipeline.targets(),
        pipeline.output(),
        pipeline.resolved(),
        pipeline.digest());
  }
}
