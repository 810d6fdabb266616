package io.augstream;

import io.augstream.codec.ImageSource;
import io.augstream.engine.Rendering;
import io.augstream.engine.Task;
import io.augstream.image.Size;
import io.augstream.pipeline.Pipeline;
import io.augstream.primitive.Primitive;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Fault;
import io.augstream.sample.Limits;
import io.augstream.sample.Output;
import io.augstream.sample.TensorSpec;
import io.augstream.step.Draw;
import io.augstream.step.Step;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A run of a pipeline's steps that each sample goes through alone. A step that takes partners opens
 * a new one, so the whole record is made up to that step, and its rejections known, before any
 * sample picks a partner.
 *
 * @param start the first of the pipeline's steps; the last phase ends with the views' own
 */
record Phase(Pipeline pipeline, int start, int end, boolean isLast) {
  /** Keeps the draws of a view's own steps apart from those of the shared ones. */
  private static final int OWN_STEPS = -1;

  static List<Phase> of(Pipeline pipeline) {
    List<Phase> phases = new ArrayList<>();
    int start = 0;
    for (int step = 0; step < pipeline.steps().size(); step++) {
      if (pipeline.steps().get(step).takesPartners()) {
        phases.add(new Phase(pipeline, start, step, false));
        start = step;
      }
    }
    phases.add(new Phase(pipeline, start, pipeline.steps().size(), true));
    return phases;
  }

  /** The form of the pictures that the phase ends with. */
  private Output output() {
    return isLast ? pipeline.output() : Output.RGB;
  }

  /** Draws every view of a sample. */
  List<DrawnCanvas> draw(Draw draw, SampleInput input, Limits limits) {
    List<DrawnCanvas> views = new ArrayList<>(input.canvases().size());
    long bytes = 0;
    for (DrawnCanvas blank : input.canvases()) {
      DrawnCanvas view = drawView(draw, input.key(), views.size(), blank, limits);
      views.add(view);
      bytes += output().bytes(view.size());
    }
    limits.checkBytes(isLast ? "the output" : "the picture before mixing", bytes);
    return views;
  }

  /** The images that these views will make and, at the end of the pipeline, their targets. */
  List<TensorSpec> tensors(SampleInput input, List<DrawnCanvas> views) {
    int labels = 1;
    for (Step step : pipeline.steps()) {
      labels *= 1 + step.mixedLabels();
    }
    List<TensorSpec> tensors = new ArrayList<>();
    for (int view = 0; view < views.size(); view++) {
      String suffix = views.size() == 1 ? "" : "." + view;
      DrawnCanvas canvas = views.get(view);
      tensors.add(
          new TensorSpec.Pending(
              "image".concat(suffix), output().type(), output().shape(canvas.size())));
      tensors.addAll(isLast ? canvas.targets().viewTensors(suffix, labels) : List.of());
    }
    tensors.addAll(isLast ? input.given().sampleTensors() : List.of());
    return tensors;
  }

  /** The engine's work: a task for each source, which writes its views into these buffers. */
  List<Task> tasks(SampleInput input, List<DrawnCanvas> views, List<ByteBuffer> images) {
    List<Rendering> renderings = new ArrayList<>(views.size());
    for (DrawnCanvas view : views) {
      renderings.add(
          new Rendering(
              view.drawn(), view.others().images(), output(), images.get(renderings.size())));
    }
    List<ImageSource> sources = input.sources();
    return sources.size() == 1
        ? List.of(new Task(sources.get(0), renderings, isLast))
        : IntStream.range(0, sources.size())
            .mapToObj(view -> new Task(sources.get(view), List.of(renderings.get(view)), isLast))
            .toList();
  }

  private DrawnCanvas drawView(
      Draw draw, long sampleKey, int view, DrawnCanvas canvas, Limits limits) {
    Pipeline.View own = pipeline.views().get(view);
    long sharedKey = Draw.key(sampleKey, own.sharedDraw());
    for (int step = start; step < end; step++) {
      canvas =
          drawStep(
              pipeline.steps().get(step), draw.reseed(Draw.key(sharedKey, step)), canvas, limits);
    }
    long ownKey = Draw.key(Draw.key(sampleKey, OWN_STEPS), view);
    for (int step = 0; isLast && step < own.steps().size(); step++) {
      canvas = drawStep(own.steps().get(step), draw.reseed(Draw.key(ownKey, step)), canvas, limits);
    }
    return pipeline.reorder() ? canvas.reordered() : canvas;
  }

  private static DrawnCanvas drawStep(Step step, Draw draw, DrawnCanvas canvas, Limits limits) {
    List<Primitive> primitives;
    try {
      primitives = step.draw(draw, canvas);
    } catch (IllegalArgumentException e) {
      // A primitive refuses what was drawn, such as an empty canvas.
      throw new BadSampleException(
          Fault.UNFIT, "on a canvas of " + canvas.size() + ": " + e.getMessage());
    }
    Size size = canvas.size();
    for (Primitive primitive : primitives) {
      size = primitive.size(size);
      limits.checkPixels("a step's canvas", size.width(), size.height());
    }
    return canvas.after(primitives);
  }
}
