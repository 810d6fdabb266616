package io.augstream;

import io.augstream.engine.Engine;
import io.augstream.engine.Rendering;
import io.augstream.engine.Task;
import io.augstream.image.Size;
import io.augstream.primitive.Primitive;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Costs;
import io.augstream.sample.Fault;
import io.augstream.sample.Outcome;
import io.augstream.sample.Sample;
import io.augstream.sample.Tensor;
import io.augstream.sample.TensorSpec;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/**
 * A sample that lacks only its pixels, which its tasks have the engine write.
 *
 * @param index its place in the request
 */
record PreparedSample(
    int index, Sample sample, List<Task> tasks, List<TensorSpec> tensors, Costs costs) {
  /**
   * With more heap than this for each pixel, a sample is not to blame for running out, and must not
   * be rejected for it. One that is to blame would fail the job again after every restart.
   */
  private static final int HEAP_BYTES_PER_PIXEL = 64;

  long bytes() {
    long bytes = 0;
    for (TensorSpec tensor : tensors) {
      bytes += tensor.bytes();
    }
    return bytes;
  }

  /** What came of the tasks, each of which took this share of its batch's time. */
  Outcome outcome(long nanos) {
    Costs total = costs;
    List<Rendering> views = new ArrayList<>(tasks.size());
    try {
      for (Task task : tasks) {
        Engine.Decoding decoding = task.result();
        long pixels = Math.max(0, nanos - decoding.nanos());
        total = total.plus(new Costs(decoding.route(), 0, decoding.nanos(), pixels, 0, 0));
        views.addAll(task.views());
      }
    } catch (BadSampleException bad) {
      return new Outcome.Rejected(sample.id(), bad);
    }
    Iterator<Rendering> images = views.iterator();
    List<Tensor> finished = new ArrayList<>(tensors.size());
    for (TensorSpec each : tensors) {
      finished.add(
          each instanceof Tensor target
              ? target
              : new Tensor(each.name(), each.type(), each.shape(), images.next().destination()));
    }
    return new Outcome.Augmented(sample, finished, Rendering.primitivesOf(views), List.of(), total);
  }

  /** Fails the sample if its size explains why the heap ran out, and else throws that on. */
  void blame(OutOfMemoryError exhausted) {
    Size largest = tasks.get(0).source().header().upright();
    for (Task task : tasks) {
      for (Rendering view : task.views()) {
        Size size = task.source().header().upright();
        for (Primitive primitive : view.primitives()) {
          size = primitive.size(size);
          largest = size.pixels() > largest.pixels() ? size : largest;
        }
      }
    }
    if (largest.pixels() < Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_PIXEL) {
      throw exhausted;
    }
    String reason = "a picture of " + largest + " needs more memory than the heap has left (-Xmx)";
    tasks.get(0).fail(new BadSampleException(Fault.TOO_LARGE, reason));
  }
}
