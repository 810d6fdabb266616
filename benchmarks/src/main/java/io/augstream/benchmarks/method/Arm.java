package io.augstream.benchmarks.method;

import com.sun.management.ThreadMXBean;
import io.augstream.Augmenter;
import io.augstream.engine.Engine;
import io.augstream.pipeline.Pipeline;
import io.augstream.sample.Limits;
import io.augstream.sample.Outcome;
import io.augstream.sample.Request;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.function.Consumer;

/** One side of a comparison: a pipeline on an engine. For one thread at a time. */
public final class Arm implements AutoCloseable {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  private final Augmenter augmenter;

  /** Closes the engine when closed. */
  public Arm(Pipeline pipeline, Engine engine, Limits limits) {
    augmenter = new Augmenter(pipeline, engine, limits);
  }

  /**
   * Times everything from the samples' bytes to their finished tensors, drawing included. An
   * outcome is handed over only once its tensors are made, so no GPU is still at work when the
   * clock stops.
   */
  public Timing time(List<Request> batches) {
    StageSums sums = new StageSums();
    long allocated = THREADS.getCurrentThreadAllocatedBytes();
    long cpu = THREADS.getCurrentThreadCpuTime();
    long start = System.nanoTime();
    for (Request batch : batches) {
      augmenter.process(batch.samples(), batch.seed(), batch.epoch(), sums);
    }
    long wall = System.nanoTime() - start;
    return new Timing(
        sums.images,
        wall,
        THREADS.getCurrentThreadCpuTime() - cpu,
        THREADS.getCurrentThreadAllocatedBytes() - allocated,
        sums.draw,
        sums.decode,
        sums.augment,
        sums.targets);
  }

  /** The outcomes of the very path that is timed, with bytes of their own. */
  public List<Outcome> outcomes(Request request) {
    return augmenter.outcomes(request);
  }

  @Override
  public void close() {
    augmenter.close();
  }

  private static final class StageSums implements Consumer<Outcome> {
    private long images;
    private long draw;
    private long decode;
    private long augment;
    private long targets;

    @Override
    public void accept(Outcome outcome) {
      if (outcome instanceof Outcome.Augmented done) {
        images++;
        draw += done.costs().draw();
        decode += done.costs().decode();
        augment += done.costs().augment();
        targets += done.costs().targets();
      }
    }
  }
}
