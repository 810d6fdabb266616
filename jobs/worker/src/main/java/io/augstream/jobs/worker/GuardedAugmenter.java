package io.augstream.jobs.worker;

import io.augstream.Augmenter;
import io.augstream.codec.ImageFiles;
import io.augstream.engine.Engine;
import io.augstream.engine.GpuException;
import io.augstream.image.EncodedImage;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.pipeline.Pipeline;
import io.augstream.sample.Fault;
import io.augstream.sample.Limits;
import io.augstream.sample.Outcome;
import io.augstream.sample.OutputMemory;
import io.augstream.sample.Request;
import io.augstream.sample.Sample;
import io.augstream.step.Draw;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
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

  private final Supplier<Augmenter> fresh;
  private final boolean mixes;
  private Augmenter augmenter;
  private @Nullable Sample ordinary;

  /** How many of the request's samples the sink has had. */
  private int answered;

  private boolean inSink;

  public GuardedAugmenter(Pipeline pipeline, Supplier<Engine> engines, Limits limits) {
    fresh = () -> new Augmenter(pipeline, engines.get(), limits);
    mixes = pipeline.mixes();
    augmenter = fresh.get();
  }

  /** As {@link Augmenter#process}, for all of a request. */
  void process(Request request, OutputMemory memory, ObjIntConsumer<Outcome> sink) {
    int count = request.samples().size();
    answered = 0;
    attempt(request, count, memory, sink);
    while (answered < count) {
      // Samples that mix depend on one another, so they stand or fall together.
      int end = mixes ? count : answered + 1;
      RuntimeException failure = attempt(request, end, memory, sink);
      if (failure != null) {
        checkSound(request);
        LOG.warn("rejected {}", request.samples().get(answered).id(), failure);
        String reason =
            "the pipeline failed on this " + (mixes ? "record: " : "sample: ") + failure;
        for (; answered < end; answered++) {
          sink.accept(
              new Outcome.Rejected(request.samples().get(answered).id(), Fault.INTERNAL, reason),
              answered);
          memory.release(answered);
        }
      }
    }
  }

  /**
   * Answers the samples that are left before this one, and returns what went wrong, if anything.
   */
  private @Nullable RuntimeException attempt(
      Request request, int end, OutputMemory memory, ObjIntConsumer<Outcome> sink) {
    try {
      augmenter.process(
          request,
          answered,
          end,
          memory,
          (outcome, index) -> {
            inSink = true;
            sink.accept(outcome, index);
            inSink = false;
            answered++;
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
  private void checkSound(Request request) {
    if (ordinary == null) {
      RgbImage noise = RgbImage.black(new Size(640, 480));
      Draw.seeded(0).nextBytes(noise.pixels());
      ordinary = Sample.of("ordinary", EncodedImage.of(ImageFiles.jpeg(noise, 75)));
    }
    augmenter.process(List.of(ordinary), request.seed(), request.epoch(), outcome -> {});
  }

  @Override
  public void close() {
    augmenter.close();
  }
}
