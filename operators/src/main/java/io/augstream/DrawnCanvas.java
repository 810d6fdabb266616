package io.augstream;

import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.primitive.Primitive;
import io.augstream.step.Canvas;
import io.augstream.targets.Targets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A sample's canvas part-way through its steps. Targets are moved only if a step asks for them. */
record DrawnCanvas(
    Size size, Targets start, List<Primitive> drawn, int output, Partners others, int position)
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
        Primitive.sizeAfter(size, primitives), start, all, output, others, position);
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
}
