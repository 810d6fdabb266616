package io.augstream.benchmarks.bench;

import io.augstream.Augmenter;
import io.augstream.Engines;
import io.augstream.benchmarks.method.AgreementCheck;
import io.augstream.benchmarks.method.AgreementTally;
import io.augstream.codec.ImageSource;
import io.augstream.decoder.Decoders;
import io.augstream.pipeline.Pipeline;
import io.augstream.primitive.Primitive;
import io.augstream.sample.Limits;
import io.augstream.sample.Outcome;
import io.augstream.sample.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What is learnt of one arm before any timing, from the first records.
 *
 * @param reference the engine that the gate compared it with
 * @param plan how it makes the first sample
 * @param routes how many samples took each decode route
 * @param rejected samples that the pipeline refuses, with the reasons; they count in no figure
 */
public record Inspection(
    String reference,
    AgreementTally gate,
    List<String> plan,
    Map<String, Integer> routes,
    List<String> rejected) {
  private static final int SAMPLES = 64;

  static Inspection of(Case workload, String engine, RequestCycle records) {
    Limits limits = workload.limits();
    Pipeline pipeline = workload.parse();
    List<Request> batches = records.covering(SAMPLES);
    String reference = Engines.referenceFor(engine);
    AgreementTally gate =
        AgreementCheck.run(pipeline, engine, () -> Engines.create(engine), limits, batches);
    List<String> plan = List.of();
    Map<String, Integer> routes = new TreeMap<>();
    List<String> rejected = new ArrayList<>();
    try (Augmenter arm = new Augmenter(pipeline, Engines.create(engine), limits)) {
      for (Request batch : batches) {
        for (Outcome outcome : arm.outcomes(batch)) {
          if (outcome instanceof Outcome.Augmented done) {
            plan = routes.isEmpty() ? plan(engine, done, limits) : plan;
            routes.merge(done.costs().route().label(), 1, Integer::sum);
          } else if (outcome instanceof Outcome.Rejected refused) {
            rejected.add(refused.id() + ": " + refused.reason());
          }
        }
      }
    }
    return new Inspection(reference, gate, plan, routes, rejected);
  }

  /** Why the arm gets no speed figure; empty if it gets one. */
  Optional<String> obstacle() {
    if (!gate.passed()) {
      return Optional.of(
          "differs from %s on %d of %d samples, first on %s"
              .formatted(reference, gate.failed(), gate.compared(), gate.failures().get(0)));
    }
    return routes.isEmpty()
        ? Optional.of("every sample was rejected, first " + rejected.get(0))
        : Optional.empty();
  }

  private static List<String> plan(String engine, Outcome.Augmented outcome, Limits limits) {
    if (engine.equals("native")) {
      return outcome.drawn().stream().flatMap(List::stream).map(Primitive::toString).toList();
    }
    try (Decoders decoders = new Decoders()) {
      return decoders
          .plan(ImageSource.open(outcome.sample().picture(), limits), outcome.drawn())
          .describe();
    }
  }
}
