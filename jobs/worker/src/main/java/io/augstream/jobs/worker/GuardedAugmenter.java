package io.augstream.jobs.worker;

import io.augstream.Augmenter;
import io.augstream.benchmarks.input.Scenes;
import io.augstream.engine.Engine;
import io.augstream.engine.GpuException;
import io.augstream.image.EncodedImage;
import io.augstream.image.Size;
import io.augstream.pipeline.Pipeline;
import io.augstream.sample.Fault;
import io.augstream.sample.Limits;
import io.augstream.sample.Outcome;
import io.augstream.sample.Sample;
import io.augstream.step.Step;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * An {@link Augmenter} that survives a sample on which our code, or a user's step, throws. A
 * restart would only meet that sample again.
 *
 * <p>A sample is blamed only if it fails again on a new engine, and an ordinary picture then
 * passes. Otherwise the worker fails, as it does at once for an {@link Error}, a {@link
 * GpuException} or the sink's exception: a broken worker must not turn good samples into
 * rejections.
 */
public final class GuardedAugmenter implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(GuardedAugmenter.class);
  private static final Size ORDINARY = new Size(640, 480);

  private final Supplier<Augmenter> fresh;
  private final boolean mixes;
  private Augmenter augmenter;
  private @Nullable Sample ordinary;

  /** How many of the record's samples the sink has had. */
  private int answered;

  private boolean inSink;

  public GuardedAugmenter(Pipeline pipeline, Supplier<Engine> engines, Limits limits) {
    fresh = () -> new Augmenter(pipeline, engines.get(), limits);
    mixes = pipeline.steps().stream().anyMatch(Step::takesPartners);
    augmenter = fresh.get();
  }

  /** As {@link Augmenter#process}. */
  public void process(List<Sample> record, long seed, long epoch, Consumer<Outcome> sink) {
    answered = 0;
    if (attempt(record, 0, seed, epoch, sink) == null) {
      return;
    }
    while (answered < record.size()) {
      // Samples that mix depend on one another, so they stand or fall together.
      int first = mixes ? 0 : answered;
      int end = mixes ? record.size() : first + 1;
      RuntimeException failure = attempt(record.subList(first, end), first, seed, epoch, sink);
      if (failure != null) {
        checkSound(seed, epoch);
        LOG.warn("rejected {}", record.get(answered).id(), failure);
        String reason =
            "the pipeline failed on this " + (mixes ? "record: " : "sample: ") + failure;
        while (answered < end) {
          sink.accept(new Outcome.Rejected(record.get(answered++).id(), Fault.INTERNAL, reason));
        }
      }
    }
  }

  /**
   * Passes on the outcomes that the sink has not had, and returns what went wrong, if anything.
   *
   * @param first the place of these samples in their record
   */
  private @Nullable RuntimeException attempt(
      List<Sample> samples, int first, long seed, long epoch, Consumer<Outcome> sink) {
    var positions = IntStream.range(first, first + samples.size()).iterator();
    try {
      augmenter.process(
          samples,
          seed,
          epoch,
          outcome -> {
            if (positions.nextInt() == answered) {
              inSink = true;
              sink.accept(outcome);
              inSink = false;
              answered++;
            }
          });
      return null;
    } catch (RuntimeException failure) {
      if (inSink || failure instanceof GpuException) {
        throw failure;
      }
      // Its buffers may be half written.
      augmenter.close();
      augmenter = fresh.get();
      return failure;
    }
  }

  /** Throws whatever the pipeline throws on a picture that is known to be good. */
  private void checkSound(long seed, long epoch) {
    if (ordinary == null) {
      ordinary = Sample.of("ordinary", EncodedImage.of(Scenes.jpeg(0, ORDINARY)));
    }
    augmenter.process(List.of(ordinary), seed, epoch, outcome -> {});
  }

  @Override
  public void close() {
    augmenter.close();
  }
}
