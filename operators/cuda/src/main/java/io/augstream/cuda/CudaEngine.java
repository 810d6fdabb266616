package io.augstream.cuda;

import io.augstream.Engines;
import io.augstream.codec.ImageSource;
import io.augstream.cuda.device.CudaStream;
import io.augstream.cuda.device.DeviceImage;
import io.augstream.cuda.device.Gpu;
import io.augstream.cuda.device.OutOfGpuMemoryException;
import io.augstream.decoder.Decoders;
import io.augstream.engine.Engine;
import io.augstream.engine.EngineProvider;
import io.augstream.engine.GpuException;
import io.augstream.engine.Rendering;
import io.augstream.engine.Task;
import io.augstream.image.RgbImage;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Fault;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs plans on a GPU. A batch is cut into sub-batches that take turns on a few streams, so that
 * one is uploaded or decoded while another is rendered or downloaded. Nothing stays in flight
 * between calls, so a checkpoint waits for no more than the record at hand.
 */
public final class CudaEngine implements Engine {
  private static final int STREAMS = 3;
  private static final long STREAM_BYTES = 256 << 20;
  private static final int BATCH_SIZE = 256;

  private final Decoders decoders = new Decoders();
  private final List<SubBatchRunner> runners = new ArrayList<>();
  private final CudaStream residence;

  /** Named in {@code META-INF/services}. Loads nothing of CUDA until an engine is asked for. */
  public static final class Provider implements EngineProvider {
    @Override
    public String name() {
      return Engines.CUDA;
    }

    @Override
    public Engine create(int gpu, @Nullable List<RgbImage> resident) {
      Gpu opened = Gpu.open(gpu);
      return new CudaEngine(() -> new CudaStream(opened, STREAM_BYTES), resident);
    }
  }

  private record Turn(SubBatchRunner runner, SubBatch subBatch) {}

  CudaEngine(Supplier<CudaStream> streams, @Nullable List<RgbImage> resident) {
    residence = streams.get();
    var placed = new IdentityHashMap<RgbImage, DeviceImage>();
    if (resident != null) {
      residence.liftLimit();
      SourceUploader uploads = new SourceUploader(residence, Map.of());
      resident.forEach(image -> placed.put(image, uploads.whole(image)));
      uploads.launch();
      residence.await();
    }
    for (int i = 0; i < STREAMS; i++) {
      CudaStream stream = streams.get();
      runners.add(
          new SubBatchRunner(
              stream, decoders, new SourceUploader(stream, placed), resident != null));
    }
  }

  @Override
  public int batchSize() {
    return BATCH_SIZE;
  }

  @Override
  public Decoding render(ImageSource source, List<Rendering> views) {
    Task task = new Task(source, views, true);
    render(List.of(task));
    return task.result();
  }

  /**
   * {@inheritDoc}
   *
   * @throws GpuException if the GPU fails; the engine must then be closed
   */
  @Override
  public void render(List<Task> tasks) {
    Deque<SubBatch> waiting = new ArrayDeque<>(SubBatch.of(tasks, STREAMS));
    Deque<SubBatchRunner> idle = new ArrayDeque<>(runners);
    Deque<Turn> busy = new ArrayDeque<>();
    try {
      while (!waiting.isEmpty() || !busy.isEmpty()) {
        boolean starts = !waiting.isEmpty() && !idle.isEmpty();
        Turn turn = starts ? new Turn(idle.pop(), waiting.pop()) : busy.pop();
        if (take(turn, starts, waiting)) {
          turn.runner.clear();
          idle.push(turn.runner);
        } else {
          busy.add(turn);
        }
      }
    } catch (OutOfMemoryError exhausted) {
      // The caller may reject one sample for this, and go on.
      runners.forEach(SubBatchRunner::clear);
      throw exhausted;
    }
  }

  /** Returns whether the runner is free again. What must be tried again goes to those waiting. */
  private static boolean take(Turn turn, boolean starts, Deque<SubBatch> waiting) {
    List<Task> tasks = turn.subBatch.tasks();
    try {
      if (starts) {
        turn.runner.start(turn.subBatch);
        return false;
      }
      List<Task> unsound = new ArrayList<>();
      boolean over = turn.runner.advance(unsound);
      if (!unsound.isEmpty()) {
        waiting.add(new SubBatch(unsound, false));
      }
      return over;
    } catch (OutOfGpuMemoryException | BadSampleException obstacle) {
      if (tasks.size() > 1) {
        waiting.addAll(turn.subBatch.cut(2));
      } else {
        tasks.get(0).fail(blame(obstacle, turn.runner));
      }
      return true;
    }
  }

  /** An ordinary sample is not rejected because something else has filled the GPU. */
  private static BadSampleException blame(RuntimeException obstacle, SubBatchRunner runner) {
    if (obstacle instanceof BadSampleException bad) {
      return bad;
    }
    if (!runner.isOverLimit()) {
      throw new GpuException("the card is full: " + obstacle.getMessage(), false);
    }
    return new BadSampleException(
        Fault.TOO_LARGE, "the picture is too large for the card: " + obstacle.getMessage());
  }

  @Override
  public void close() {
    runners.forEach(SubBatchRunner::close);
    residence.close();
    decoders.close();
  }
}
