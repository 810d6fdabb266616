package io.augstream.jobs.audit;

import io.augstream.Engines;
import io.augstream.agreement.Agreement;
import io.augstream.agreement.Check;
import io.augstream.batch.BatchWriter;
import io.augstream.benchmarks.method.AgreementTally;
import io.augstream.benchmarks.method.Arm;
import io.augstream.image.Bytes;
import io.augstream.jobs.metrics.AuditMetrics;
import io.augstream.pipeline.Pipeline;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Limits;
import io.augstream.sample.Outcome;
import io.augstream.sample.Request;
import io.augstream.sample.Sample;
import io.augstream.sample.Tensor;
import io.augstream.step.Draw;
import io.augstream.step.Step;
import io.augstream.tensor.TensorDocument;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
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
  private final AuditMetrics metrics;
  private @Nullable Arm reference;
  private @Nullable Redone redone;
  private long offered;

  /** The reference's outcomes of a whole record. */
  private record Redone(List<Sample> record, long seed, long epoch, List<Outcome> outcomes) {}

  /**
   * Takes the name of the engine whose outputs it will be given.
   *
   * @param label the pipeline's name in metrics
   * @param rate the share of outputs to audit; 0 audits none, not even the first
   */
  public Auditor(String label, Pipeline pipeline, String engine, Limits limits, double rate) {
    this.label = label;
    this.pipeline = pipeline;
    this.engine = engine;
    this.limits = limits;
    this.rate = rate;
    mixes = pipeline.steps().stream().anyMatch(Step::takesPartners);
    metrics = new AuditMetrics(label, engine);
  }

  /**
   * Takes every output, and audits those that are chosen. Never throws.
   *
   * @param position the sample's in {@code record}
   * @param document the bytes that are emitted for the outcome
   * @return a {@link FailureReport}'s JSON, within the record limit, unless all is well
   */
  public Optional<byte[]> audit(
      List<Sample> record,
      int position,
      long seed,
      long epoch,
      Outcome.Augmented outcome,
      byte[] document) {
    metrics.offered();
    boolean early = offered++ < FIRST && rate > 0;
    if (!early && !chosen(mixes ? record.get(0) : outcome.sample(), epoch, rate)) {
      redone = null;
      return Optional.empty();
    }
    long start = System.nanoTime();
    try {
      Outcome expected = redo(record, position, seed, epoch);
      Agreement agreement = compare(outcome, document, expected);
      Optional<byte[]> report =
          agreement.agrees()
              ? Optional.empty()
              : Optional.of(report(record, position, seed, epoch, agreement, document));
      metrics.judged(agreement);
      return report;
    } catch (IOException | RuntimeException | LinkageError | OutOfMemoryError broken) {
      LOG.warn("could not audit {}", outcome.id(), broken);
      metrics.broke();
      // Its buffers may be half written.
      close();
      return Optional.empty();
    } finally {
      metrics.spent(System.nanoTime() - start);
    }
  }

  /** Depends on the sample and its epoch alone, so that every run audits the same outputs. */
  static boolean chosen(Sample sample, long epoch, double rate) {
    long key = Draw.key(Draw.key(Draw.key(epoch, "audit"), sample.id()), sample.repeat());
    return (key >>> 11) * 0x1p-53 < rate;
  }

  /** Compares the tensors in the document, and the draws in the outcome that it was made from. */
  private Agreement compare(Outcome.Augmented outcome, byte[] document, Outcome expected) {
    List<Tensor> tensors;
    try {
      tensors = TensorDocument.read(Bytes.of(document)).tensors();
    } catch (BadSampleException malformed) {
      return Agreement.failed(Check.SHAPE, malformed.reason());
    }
    return AgreementTally.compare(
        engine,
        new Outcome.Augmented(outcome.sample(), tensors, outcome.drawn(), outcome.costs()),
        expected,
        pipeline.output());
  }

  /**
   * One mixed sample costs as much as its whole record, so records are chosen whole, by their first
   * sample, and redone once.
   */
  private Outcome redo(List<Sample> record, int position, long seed, long epoch) {
    if (!mixes) {
      return reference().outcomes(new Request(List.of(record.get(position)), seed, epoch)).get(0);
    }
    if (redone == null
        || redone.seed != seed
        || redone.epoch != epoch
        || !redone.record.equals(record)) {
      redone =
          new Redone(record, seed, epoch, reference().outcomes(new Request(record, seed, epoch)));
    }
    return redone.outcomes.get(position);
  }

  private Arm reference() {
    if (reference == null) {
      reference = new Arm(pipeline, Engines.create(AgreementTally.referenceFor(engine)), limits);
    }
    return reference;
  }

  private byte[] report(
      List<Sample> record,
      int position,
      long seed,
      long epoch,
      Agreement agreement,
      byte[] document)
      throws IOException {
    FailureReport.Finding finding =
        new FailureReport.Finding(
            record.get(position).id(),
            label,
            engine,
            AgreementTally.referenceFor(engine),
            agreement.failedChecks().stream().map(Check::label).toList(),
            agreement.reason(),
            agreement.distance());
    FailureReport.Recipe recipe =
        new FailureReport.Recipe(pipeline.resolved(), seed, epoch, mixes ? position : 0);
    byte[] batch = BatchWriter.write(mixes ? record : List.of(record.get(position)));
    return new FailureReport(FailureReport.FORMAT, finding, recipe, batch, document)
        .writeWithin(limits.recordBytes());
  }

  @Override
  public void close() {
    Arm closing = reference;
    reference = null;
    if (closing != null) {
      closing.close();
    }
  }
}
