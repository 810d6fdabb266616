package io.augstream.targets;

import io.augstream.image.Matrix;
import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.primitive.Border;
import io.augstream.primitive.Geometry;
import io.augstream.primitive.Resize;
import io.augstream.primitive.Sampling;
import io.augstream.primitive.Warp;

/** Mapping by a matrix, whose divisor is positive in front of the horizon. */
record MatrixMapping(
    Matrix matrix, Matrix inverse, Size input, Size output, boolean isBlocky, Border border)
    implements PointMapping {
  /** In pixels. Sends a center that falls on an edge to the later pixel, whatever the rounding. */
  private static final double TIE_BREAK = 1e-6;

  /** No pixel's center lies beyond the input, so the border never shows. */
  static MatrixMapping of(Resize resize, Size input) {
    return of(Matrix.stretch(input, resize.canvas()), input, resize, Border.BLACK);
  }

  static MatrixMapping of(Warp warp, Size input) {
    return of(warp.matrix(), input, warp, warp.border());
  }

  private static MatrixMapping of(Matrix matrix, Size input, Geometry geometry, Border border) {
    Size output = geometry.size(input);
    Matrix back = matrix.inverse();
    if (matrix.movesWholePixels()) {
      return new MatrixMapping(matrix, back, input, output, false, border);
    }
    boolean behind = back.g() * output.width() + back.h() * output.height() + 2 * back.i() < 0;
    return new MatrixMapping(
        behind ? matrix.negated() : matrix,
        back.then(Matrix.translation(TIE_BREAK, TIE_BREAK)),
        input,
        output,
        geometry.sampling() == Sampling.NEAREST,
        border);
  }

  @Override
  public boolean mirrors() {
    return matrix.determinant() < 0;
  }

  @Override
  public void forward(double[] points, int position) {
    double x = points[position];
    double y = points[position + 1];
    points[position] = matrix.mapX(x, y);
    points[position + 1] = matrix.mapY(x, y);
  }

  @Override
  public void backward(double[] xs, double[] ys) {
    for (int i = 0; i < xs.length; i++) {
      double x = xs[i];
      xs[i] = inverse.mapX(x, ys[i]);
      ys[i] = inverse.mapY(x, ys[i]);
    }
  }

  @Override
  public Landing land(Outline outline) {
    Outline kept = outline.landingOn(output, matrix);
    return new Landing(kept.moved(this), kept.area() / outline.area());
  }

  @Override
  public Rect reach(Rect area) {
    Outline box = Outline.ofBox(area.x(), area.y(), area.right(), area.bottom());
    return land(box).outline().pixelsWithin(output, 1);
  }
}
