package io.augstream.cuda;

import io.augstream.cuda.decode.DecodedImage;
import io.augstream.cuda.device.CudaStream;
import io.augstream.cuda.render.BatchRenderer;
import io.augstream.decoder.Decoders;
import io.augstream.decoder.PlannedImage;
import io.augstream.engine.Engine;
import io.augstream.engine.Rendering;
import io.augstream.engine.Task;
import io.augstream.image.EncodedImage;
import io.augstream.image.Size;
import io.augstream.primitive.Primitive;
import io.augstream.sample.BadSampleException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes some tasks through one stream. Each call returns as soon as it has given the GPU work, so
 * that the host can turn to another runner.
 */
final class SubBatchRunner implements AutoCloseable {
  private static final int TENSOR_ALIGNMENT = 16;

  private final CudaStream stream;
  private final Decoders decoders;
  private final SourceUploader sources;
  private final BatchRenderer renderer;
  private final boolean leavesOutputs;
  private final List<Started> started = new ArrayList<>();

  /** The sub-batch's tensors, one after another, on the GPU and then on the host. */
  private long tensors;

  private int tensorBytes;
  private @Nullable ByteBuffer fetched;
  private boolean rendered;

  /** The offset is that of the first view's tensor. */
  private record Started(Task task, DecodedImage source, long decodeNanos, int offset) {}

  SubBatchRunner(
      CudaStream stream, Decoders decoders, SourceUploader sources, boolean leavesOutputs) {
    this.stream = stream;
    this.decoders = decoders;
    this.sources = sources;
    this.leavesOutputs = leavesOutputs;
    renderer = new BatchRenderer(stream);
  }

  /**
   * Starts the tasks, and fails those that can't be decoded.
   *
   * @throws OutOfGpuMemoryException if they need too much memory, as {@link #advance} may too
   * @throws BadSampleException if one of them can't be rendered, as {@link #advance} may too
   */
  void start(SubBatch subBatch) {
    if (subBatch.tasks().size() == 1) {
      stream.liftLimit();
    }
    long bytes = 0;
    for (Task task : subBatch.tasks()) {
      for (Rendering view : task.views()) {
        bytes += aligned(length(task, view));
      }
    }
    tensors = stream.allocate(bytes);
    tensorBytes = 0;
    for (Task task : subBatch.tasks()) {
      add(task, subBatch.trustsIndexes());
    }
    sources.launch();
    render();
  }

  /**
   * Waits for the GPU, and gives it more to do or else ends the tasks.
   *
   * @param unsound takes the tasks whose seek index proved wrong, which are not ended
   * @return whether the runner is over
   */
  boolean advance(List<Task> unsound) {
    stream.await();
    if (!rendered) {
      render();
      return false;
    }
    for (Started each : started) {
      if (each.source.isSound()) {
        deliver(each);
      } else {
        unsound.add(each.task);
      }
    }
    return true;
  }

  /** Whether the tasks asked for more memory than a stream keeps. */
  boolean isOverLimit() {
    return stream.isOverLimit();
  }

  /** Forgets the tasks, ended or not. */
  void clear() {
    started.clear();
    fetched = null;
    sources.clear();
    renderer.clear();
    stream.reset();
  }

  @Override
  public void close() {
    renderer.close();
    stream.close();
  }

  private void add(Task task, boolean trustIndex) {
    PlannedImage planned = decoders.plan(task.source(), Rendering.primitivesOf(task.views()));
    boolean encoded = task.source().picture() instanceof EncodedImage;
    long start = encoded ? System.nanoTime() : 0;
    DecodedImage source;
    try {
      source = sources.add(task.source(), planned, trustIndex);
    } catch (BadSampleException bad) {
      task.fail(bad);
      return;
    } finally {
      decoders.trim();
    }
    started.add(new Started(task, source, encoded ? System.nanoTime() - start : 0, tensorBytes));
    for (int i = 0; i < task.views().size(); i++) {
      Rendering view = task.views().get(i);
      renderer.add(
          source.image(),
          planned.plans().get(i),
          partner -> sources.whole(view.partners().get(partner)),
          view.output(),
          tensors + tensorBytes);
      tensorBytes = Math.addExact(tensorBytes, aligned(length(task, view)));
    }
  }

  private void render() {
    rendered = !renderer.advance();
    if (rendered && !started.isEmpty() && !(leavesOutputs && started.get(0).task.isFinal())) {
      fetched = stream.fetch(tensors, tensorBytes);
    }
  }

  private void deliver(Started each) {
    int offset = each.offset;
    for (int i = 0; fetched != null && i < each.task.views().size(); i++) {
      Rendering view = each.task.views().get(i);
      int length = length(each.task, view);
      view.destination().put(0, fetched, offset, length);
      offset += aligned(length);
    }
    each.task.done(new Engine.Decoding(each.source.route(), each.decodeNanos));
  }

  private static int length(Task task, Rendering view) {
    Size size = Primitive.sizeAfter(task.source().header().upright(), view.primitives());
    return Math.toIntExact(view.output().bytes(size));
  }

  private static int aligned(int bytes) {
    return (bytes + TENSOR_ALIGNMENT - 1) & -TENSOR_ALIGNMENT;
  }
}
