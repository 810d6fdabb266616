package io.augstream.jobs.audit;

import io.augstream.Augmenter;
import io.augstream.Engines;
import io.augstream.agreement.Agreement;
import io.augstream.agreement.Check;
import io.augstream.batch.BatchWriter;
import io.augstream.image.Bytes;
import io.augstream.pipeline.Pipeline;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Limits;
import io.augstream.sample.Outcome;
import io.augstream.sample.Request;
import io.augstream.sample.Sample;
import io.augstream.sample.Tensor;
import io.augstream.step.Draw;
import io.augstream.tensor.TensorDocument;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Audits one worker's outputs of one pipeline. */
public final class Auditor implements AutoCloseable {
  public static final double DEFAULT_RATE = 0.001;

  /** A worker's first outputs are all audited, so that a broken deployment shows at once. */
  static final int FIRST = 3;

  private static final Logger LOG = LoggerFactory.getLogger(Auditor.class);

  private final String label;
  private final Pipeline pipeline;
  private final String engine;
  private final Limits limits;
  private final double rate;
  private final boolean mixes;

  private @Nullable Augmenter reference;
  private @Nullable Redone redone;
  private final AtomicLong offered = new AtomicLong();

  /** The reference's outcomes of a whole record. */
  private record Redone(Request request, List<Outcome> outcomes) {}

  /**
   * Takes the name of the engine whose outputs it will be given.
   *
   * @param label the pipeline's name in reports
   * @param rate the share of outputs to audit; 0 audits none, not even the first
   */
  public Auditor(String label, Pipeline pipeline, String engine, Limits limits, double rate) {
    this.label = label;
    this.pipeline = pipeline;
    this.engine = engine;
    this.limits = limits;
    this.rate = rate;
    mixes = pipeline.mixes();
  }

  /**
   * Takes every output, and audits those that are chosen. Never throws.
   *
   * @param index the sample's in the request
   * @param document the bytes that were emitted for the outcome; null to audit its own tensors
   */
  public Optional<AuditResult> audit(
      Request request, int index, Outcome.Augmented outcome, byte @Nullable [] document) {
    if (!chooses(request, index)) {
      redone = null;
      return Optional.empty();
    }
    return Optional.of(check(request, index, outcome, document));
  }

  /** Whether this output is to be audited. It is asked once for each, and on any thread. */
  public boolean chooses(Request request, int index) {
    boolean early = offered.get() < FIRST && offered.getAndIncrement() < FIRST && rate > 0;
    return early || chosen(request.samples().get(mixes ? 0 : index), request.epoch(), rate);
  }

  /** Audits an output that was chosen. Never throws. */
  public AuditResult check(
      Request request, int index, Outcome.Augmented outcome, byte @Nullable [] document) {
    long start = System.nanoTime();
    // One mixed sample costs as much as its whole record, so records are chosen whole, by their
    // first sample, and redone once.
    Request needed =
        mixes ? request : new Request(List.of(outcome.sample()), request.seed(), request.epoch());
    int position = mixes ? index : 0;
    try {
      Agreement agreement = compare(outcome, document, redo(needed).get(position));
      byte[] report = agreement.agrees() ? null : report(needed, position, agreement, document);
      return new AuditResult(agreement, report, System.nanoTime() - start);
    } catch (IOException | RuntimeException | LinkageError | OutOfMemoryError broken) {
      LOG.warn("could not audit {}", outcome.id(), broken);
      // Its buffers may be half written.
      close();
      return new AuditResult(null, null, System.nanoTime() - start);
    }
  }

  /** Depends on the sample and its epoch alone, so that every run audits the same outputs. */
  static boolean chosen(Sample sample, long epoch, double rate) {
    long key = Draw.key(Draw.key(Draw.key(epoch, "audit"), sample.id()), sample.repeat());
    return (key >>> 11) * 0x1p-53 < rate;
  }

  /** Compares the tensors in the document, and the draws in the outcome that it was made from. */
  private Agreement compare(
      Outcome.Augmented outcome, byte @Nullable [] document, Outcome expected) {
    List<Tensor> tensors;
    try {
      tensors =
          document == null ? outcome.tensors() : TensorDocument.read(Bytes.of(document)).tensors();
    } catch (BadSampleException malformed) {
      return Agreement.failed(Check.SHAPE, malformed.reason());
    }
    return Engines.compare(
        engine,
        new Outcome.Augmented(
            outcome.sample(), tensors, outcome.drawn(), List.of(), outcome.costs()),
        expected,
        pipeline.output());
  }

  private List<Outcome> redo(Request request) {
    if (reference == null) {
      reference = new Augmenter(pipeline, Engines.create(Engines.referenceFor(engine)), limits);
    }
    if (redone == null || !redone.request.equals(request)) {
      redone = new Redone(request, reference.outcomes(request));
    }
    return redone.outcomes;
  }

  private byte[] report(
      Request request, int position, Agreement agreement, byte @Nullable [] document)
      throws IOException {
    FailureReport.Finding finding =
        new FailureReport.Finding(
            request.samples().get(position).id(),
            label,
            engine,
            Engines.referenceFor(engine),
            agreement.failedChecks().stream().map(Check::label).toList(),
            agreement.reason(),
            agreement.distance());
    FailureReport.Recipe recipe =
        new FailureReport.Recipe(pipeline.resolved(), request.seed(), request.epoch(), position);
    byte[] batch = BatchWriter.write(request.samples());
    return new FailureReport(FailureReport.FORMAT, finding, recipe, batch, document)
        .writeWithin(limits.recordBytes());
  }

  @Override
  public void close() {
    Augmenter closing = reference;
    reference = null;
    if (closing != null) {
      closing.close();
    }
  }
}
