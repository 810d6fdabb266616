package io.augstream.plan;

import io.augstream.primitive.Measure;
import io.augstream.primitive.Pointwise;
import io.augstream.primitive.Primitive;
import io.augstream.primitive.Warp;
import java.util.ArrayList;
import java.util.List;

/**
 * The pipeline file's {@code reorder: pointwise}. It is applied to the draws, so all engines agree.
 */
public final class Reorder {
  private Reorder() {}

  /**
   * Moves each color change that stands between two warps to after the last of them, so that the
   * warps meet and fuse. Nothing moves past any other kind of primitive.
   */
  public static List<Primitive> pointwise(List<Primitive> primitives) {
    List<Primitive> ordered = new ArrayList<>(primitives.size());
    int afterWarps = -1;
    for (Primitive primitive : primitives) {
      if (primitive instanceof Warp) {
        afterWarps = afterWarps < 0 ? ordered.size() : afterWarps;
        ordered.add(afterWarps++, primitive);
      } else {
        ordered.add(primitive);
        afterWarps =
            primitive instanceof Pointwise || primitive instanceof Measure ? afterWarps : -1;
      }
    }
    return ordered;
  }
}
