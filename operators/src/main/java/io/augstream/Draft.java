package io.augstream;

import io.augstream.codec.ImageSource;
import io.augstream.engine.Rendering;
import io.augstream.engine.Task;
import io.augstream.image.Bytes;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.primitive.Primitive;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Fault;
import io.augstream.sample.Output;
import io.augstream.sample.Tensor;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** One sample's views, drawn through one phase and waiting for their pixels. */
final class Draft {
  /**
   * With more heap than this for each pixel, a sample is not to blame for running out, and must not
   * be rejected for it. One that is to blame would fail the job again after every restart.
   */
  private static final int HEAP_BYTES_PER_PIXEL = 64;

  final int index;
  final Progress progress;
  final List<Task> tasks;

  private final DrawnCanvas[] canvases;
  private final List<Rendering> views;

  /** Takes the sample's index in its record, and a canvas for each view. */
  Draft(
      int index,
      Progress progress,
      Phase phase,
      DrawnCanvas[] canvases,
      Mixing mixing,
      Destinations destinations) {
    this.index = index;
    this.progress = progress;
    this.canvases = canvases;
    views = new ArrayList<>(canvases.length);
    for (int view = 0; view < canvases.length; view++) {
      List<Primitive> drawn = canvases[view].drawn();
      progress.addDrawn(view, drawn);
      mixing.notePasted(drawn, progress);
      int length = (int) phase.output().bytes(canvases[view].size());
      byte[] destination = phase.isLast() ? destinations.lend(length) : new byte[length];
      views.add(new Rendering(drawn, mixing.partners(view).images(), phase.output(), destination));
    }
    // Only in the first phase do the views start from one source.
    tasks =
        phase.isFirst()
            ? List.of(new Task(progress.sources[0], views, phase.isLast()))
            : IntStream.range(0, canvases.length)
                .mapToObj(
                    view ->
                        new Task(progress.sources[view], List.of(views.get(view)), phase.isLast()))
                .toList();
  }

  /** Fails the sample if its size explains why the heap ran out, and else throws that on. */
  void blame(OutOfMemoryError exhausted) {
    Size largest = progress.sources[0].header().upright();
    for (int view = 0; view < views.size(); view++) {
      Size size = progress.sources[view].header().upright();
      for (Primitive primitive : views.get(view).primitives()) {
        size = primitive.size(size);
        largest = size.pixels() > largest.pixels() ? size : largest;
      }
    }
    if (largest.pixels() < Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_PIXEL) {
      throw exhausted;
    }
    String reason = "a picture of " + largest + " needs more memory than the heap has left (-Xmx)";
    tasks.get(0).fail(new BadSampleException(Fault.TOO_LARGE, reason));
  }

  /**
   * Books the rendering, given each task's share of the time, and carries the targets through.
   *
   * @throws BadSampleException if the sample could not be rendered
   */
  void settle(long nanos) {
    for (Task task : tasks) {
      progress.rendered(task.result(), nanos);
    }
    for (int view = 0; view < canvases.length; view++) {
      progress.targets[view] = canvases[view].targets();
    }
  }

  /** Makes the pictures the next phase's sources. */
  void passOn() {
    for (int view = 0; view < canvases.length; view++) {
      progress.sources[view] =
          ImageSource.of(new RgbImage(canvases[view].size(), views.get(view).destination()));
    }
  }

  /** The finished sample's tensors, given how many labels a mixed one has. */
  List<Tensor> tensors(int mixedCount) {
    List<Tensor> tensors = new ArrayList<>();
    for (int view = 0; view < canvases.length; view++) {
      String suffix = canvases.length == 1 ? "" : "." + view;
      Output output = views.get(view).output();
      Size size = canvases[view].size();
      Bytes image = new Bytes(views.get(view).destination(), 0, (int) output.bytes(size));
      tensors.add(new Tensor("image".concat(suffix), output.type(), output.shape(size), image));
      tensors.addAll(progress.targets[view].viewTensors(suffix, mixedCount));
    }
    tensors.addAll(progress.given.sampleTensors());
    return tensors;
  }
}
