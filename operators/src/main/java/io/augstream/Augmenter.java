package io.augstream;

import io.augstream.engine.Engine;
import io.augstream.engine.Task;
import io.augstream.pipeline.Pipeline;
import io.augstream.sample.ArrayPool;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Costs;
import io.augstream.sample.DecodeRoute;
import io.augstream.sample.Limits;
import io.augstream.sample.Outcome;
import io.augstream.sample.OutputMemory;
import io.augstream.sample.Request;
import io.augstream.sample.Sample;
import io.augstream.sample.TensorSpec;
import io.augstream.step.Draw;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;

/**
 * Takes samples through a pipeline on one engine. It owns a generator and working memory, so each
 * thread needs its own. What comes out depends only on the samples, the seed and the epoch.
 */
public final class Augmenter implements AutoCloseable {
  /** An engine's batch ends with the sample whose tensors take it past this. */
  private static final long BATCH_BYTES = 64 << 20;

  private final Pipeline pipeline;
  private final Engine engine;
  private final Limits limits;
  private final List<Phase> phases;
  private final Draw draw = Draw.seeded(0);
  private final LapTimer timer = new LapTimer();
  private final OutputMemory reused = new ReusedImages();

  /** The engine is closed with this. */
  public Augmenter(Pipeline pipeline, Engine engine, Limits limits) {
    this.pipeline = pipeline;
    this.engine = engine;
    this.limits = limits;
    phases = Phase.of(pipeline);
  }

  /** On the fused engine, with the default limits. */
  public static Augmenter of(Pipeline pipeline) {
    return new Augmenter(pipeline, Engines.create(Engines.FUSED), Limits.DEFAULT);
  }

  /**
   * Augments one sample, with the pipeline's seed.
   *
   * @throws BadSampleException if it is rejected
   */
  public Outcome.Augmented apply(Sample sample, long epoch) {
    Outcome outcome = replay(List.of(sample), 0, pipeline.seed(), epoch);
    if (outcome instanceof Outcome.Rejected rejected) {
      throw rejected.exception();
    }
    return (Outcome.Augmented) outcome;
  }

  /**
   * Hands the sink one outcome for each sample of a record, in order. An outcome's images are lent
   * for the call; {@link Outcome.Augmented#copy} keeps them.
   */
  public void process(List<Sample> record, long seed, long epoch, Consumer<Outcome> sink) {
    process(
        new Request(record, seed, epoch),
        0,
        record.size(),
        reused,
        (outcome, index) -> sink.accept(outcome));
  }

  /**
   * Hands the sink the outcomes of a range of samples, in order, with their images in this memory.
   */
  public void process(
      Request request, int start, int end, OutputMemory memory, ObjIntConsumer<Outcome> sink) {
    long epochKey = Draw.key(request.seed(), request.epoch());
    IntFunction<SampleInput> inputs =
        index -> SampleInput.open(request.samples().get(index), epochKey, pipeline, limits);
    if (phases.size() == 1) {
      run(phases.get(0), request, inputs, start, end, memory, sink);
      return;
    }
    // Steps that mix need the whole record made up to them, by the very same path.
    Mixing mixing = new Mixing(request.samples().size(), inputs);
    for (Phase phase : phases.subList(0, phases.size() - 1)) {
      run(
          phase,
          request,
          mixing::input,
          0,
          request.samples().size(),
          OutputMemory.FRESH,
          mixing::keep);
      mixing.offerPartners();
    }
    ObjIntConsumer<Outcome> whole =
        (outcome, index) -> sink.accept(mixing.withHistory(outcome, index), index);
    run(phases.get(phases.size() - 1), request, mixing::input, start, end, memory, whole);
  }

  /** The outcomes that {@link #process} gives for a request, with bytes of their own. */
  public List<Outcome> outcomes(Request request) {
    return outcomes(request, 0, request.samples().size());
  }

  /** The same, for one sample of a record. */
  public Outcome replay(List<Sample> record, int position, long seed, long epoch) {
    return outcomes(new Request(record, seed, epoch), position, position + 1).get(0);
  }

  private List<Outcome> outcomes(Request request, int start, int end) {
    List<Outcome> outcomes = new ArrayList<>();
    process(request, start, end, OutputMemory.FRESH, (outcome, index) -> outcomes.add(outcome));
    return outcomes;
  }

  /** Prepares as many samples as the engine likes at a time, renders them, and hands them over. */
  private void run(
      Phase phase,
      Request request,
      IntFunction<SampleInput> inputs,
      int start,
      int end,
      OutputMemory memory,
      ObjIntConsumer<Outcome> sink) {
    List<PreparedSample> batch = new ArrayList<>();
    Outcome[] outcomes = new Outcome[end];
    for (int next = start, sent = start; next < end; batch.clear()) {
      timer.lap(); // the sink's time is no sample's
      for (long bytes = 0;
          next < end && batch.size() < engine.batchSize() && bytes < BATCH_BYTES;
          next++) {
        try {
          PreparedSample sample = prepare(phase, request, next, inputs.apply(next), memory);
          batch.add(sample);
          bytes += sample.bytes();
        } catch (BadSampleException bad) {
          outcomes[next] = new Outcome.Rejected(request.samples().get(next).id(), bad);
        }
      }
      long nanosPerTask = render(batch);
      batch.forEach(sample -> outcomes[sample.index()] = sample.outcome(nanosPerTask));
      for (; sent < next; sent++) {
        sink.accept(outcomes[sent], sent);
        outcomes[sent] = null;
        memory.release(sent);
      }
    }
  }

  /** All that touches no pixel: the draws, the targets, and room for the images. */
  private PreparedSample prepare(
      Phase phase, Request request, int index, SampleInput input, OutputMemory memory) {
    long opening = input.hasTargetsToRead() ? timer.lap() : 0;
    List<DrawnCanvas> views = phase.draw(draw, input, limits);
    long drawing = timer.lap();
    List<TensorSpec> tensors = phase.tensors(input, views);
    long targets = opening + timer.lap();
    List<ByteBuffer> images = memory.allocate(request, index, tensors);
    Costs costs = new Costs(DecodeRoute.NONE, drawing, 0, 0, targets, timer.lap());
    return new PreparedSample(
        index, input.sample(), phase.tasks(input, views, images), tensors, costs);
  }

  /** Returns each task's share of the time. */
  private long render(List<PreparedSample> batch) {
    List<Task> tasks =
        batch.size() == 1
            ? batch.get(0).tasks()
            : batch.stream().flatMap(sample -> sample.tasks().stream()).toList();
    try {
      engine.render(tasks);
    } catch (OutOfMemoryError exhausted) {
      if (batch.size() != 1) {
        throw exhausted;
      }
      batch.get(0).blame(exhausted);
    }
    return timer.lap() / Math.max(1, tasks.size());
  }

  @Override
  public void close() {
    engine.close();
  }

  /** Shares out one thread's time. Reading the clock is a tenth of the cheapest sample's cost. */
  private static final class LapTimer {
    private long start;

    /** The nanoseconds since the last call. */
    long lap() {
      long before = start;
      start = System.nanoTime();
      return start - before;
    }
  }

  /** Memory for images that are only looked at, so that they stay in the cache. */
  private static final class ReusedImages implements OutputMemory {
    private final ArrayPool arrays = new ArrayPool(false);

    @Override
    public List<ByteBuffer> allocate(Request request, int index, List<TensorSpec> tensors) {
      long bytes = 0;
      for (TensorSpec tensor : tensors) {
        bytes += tensor instanceof TensorSpec.Pending ? tensor.bytes() : 0;
      }
      ByteBuffer room = ByteBuffer.wrap(arrays.lend(index, Math.toIntExact(bytes)));
      return OutputMemory.forImages(
          tensors,
          length ->
              room.position(room.position() + length).slice(room.position() - length, length));
    }

    @Override
    public void release(int index) {
      arrays.takeBack(index);
    }
  }
}
