package io.augstream;

import io.augstream.image.PixelFormat;
import io.augstream.image.Rect;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.plan.Reorder;
import io.augstream.primitive.Primitive;
import io.augstream.step.Canvas;
import io.augstream.targets.Targets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A sample's canvas part-way through its steps. Targets are moved only if a step asks for them. */
record DrawnCanvas(
    Size size,
    PixelFormat pixelFormat,
    Targets start,
    List<Primitive> drawn,
    int output,
    Partners others,
    int position)
    implements Canvas {

  @Override
  public DrawnCanvas after(List<Primitive> primitives) {
    if (primitives.isEmpty()) {
      return this;
    }
    List<Primitive> all = new ArrayList<>(drawn.size() + primitives.size());
    all.addAll(drawn);
    all.addAll(primitives);
    return new DrawnCanvas(
        Primitive.sizeAfter(size, primitives), pixelFormat, start, all, output, others, position);
  }

  /** With its color changes moved past its warps. */
  DrawnCanvas reordered() {
    return new DrawnCanvas(
        size, pixelFormat, start, Reorder.pointwise(drawn), output, others, position);
  }

  /** The canvas of a later phase, on which nothing is drawn yet. */
  DrawnCanvas restarted(Targets moved, Partners partners, int place) {
    return new DrawnCanvas(size, pixelFormat, moved, List.of(), output, partners, place);
  }

  Targets targets() {
    return start.after(drawn, others.targets());
  }

  @Override
  public List<Size> partners() {
    return others.sizes();
  }

  @Override
  public float[][] boxes() {
    return targets().boxes();
  }

  @Override
  public float[][][] keypoints() {
    return targets().keypoints();
  }

  @Override
  public Map<Integer, Integer> classAreas(Rect area) {
    return targets().classAreas(area);
  }

  /** One view of each of a record's samples, as they enter a step that mixes them. */
  record Partners(List<RgbImage> images, List<Size> sizes, List<Targets> targets) {
    static final Partners NONE = new Partners(List.of(), List.of(), List.of());
  }
}
