package io.augstream.targets;

import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.primitive.Border;
import io.augstream.primitive.Geometry;

/** How a geometric primitive moves points, in coordinates on pixel edges. */
public sealed interface PointMapping permits MatrixMapping, FieldMapping {
  static PointMapping of(Geometry geometry, Size input) {
    return geometry.match(
        warp -> MatrixMapping.of(warp, input),
        resize -> MatrixMapping.of(resize, input),
        field -> new FieldMapping(field, input));
  }

  Size input();

  Size output();

  Border border();

  /** Whether each output pixel takes one input pixel whole, so that the grid leaves its mark. */
  boolean isBlocky();

  boolean mirrors();

  /** Moves the point whose x stands at this position from the input to the output, in place. */
  void forward(double[] points, int position);

  /** Moves points from the output to the input, in place. */
  void backward(double[] xs, double[] ys);

  /** Where the outline lands, less what misses the canvas. */
  Landing land(Outline outline);

  /** The output pixels that may show something from this part of the input, borders aside. */
  Rect reach(Rect area);

  /**
   * A moved outline.
   *
   * @param share of its area that stayed on the canvas
   */
  record Landing(Outline outline, double share) {}
}
