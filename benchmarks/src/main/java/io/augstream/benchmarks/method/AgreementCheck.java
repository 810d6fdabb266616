package io.augstream.benchmarks.method;

import io.augstream.Augmenter;
import io.augstream.Engines;
import io.augstream.agreement.Agreement;
import io.augstream.engine.Engine;
import io.augstream.pipeline.Pipeline;
import io.augstream.sample.Limits;
import io.augstream.sample.Outcome;
import io.augstream.sample.Request;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;

/** Shows, before any timing, whether an engine makes what the other CPU engine does. */
public final class AgreementCheck {
  private AgreementCheck() {}

  /**
   * Compares the named engine, as supplied, on these requests, with reordering as given and off.
   */
  public static AgreementTally run(
      Pipeline pipeline,
      String engine,
      Supplier<Engine> engines,
      Limits limits,
      List<Request> requests) {
    AgreementTally tally = AgreementTally.NONE;
    for (Pipeline variant :
        pipeline.reorder() ? List.of(pipeline, pipeline.inOrder()) : List.of(pipeline)) {
      String note = variant.reorder() == pipeline.reorder() ? "" : " (reordering off)";
      try (var tested = new Augmenter(variant, engines.get(), limits);
          var other =
              new Augmenter(variant, Engines.create(Engines.referenceFor(engine)), limits)) {
        for (Request request : requests) {
          Iterator<Outcome> expected = other.outcomes(request).iterator();
          for (Outcome made : tested.outcomes(request)) {
            Agreement agreement = Engines.compare(engine, made, expected.next(), variant.output());
            tally = tally.plus(AgreementTally.of(made.id() + note, agreement));
          }
        }
      }
    }
    return tally;
  }
}
