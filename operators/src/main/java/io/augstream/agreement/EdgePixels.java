package io.augstream.agreement;

import io.augstream.image.Size;
import io.augstream.primitive.Border;
import io.augstream.targets.PointMapping;
import java.util.List;

/**
 * Finds the pixels that show the outermost row or column of a resampled canvas, wherever later
 * steps have moved or repeated it. Engines differ more there than the contrast around it explains:
 * a warp blends it with a fill that is out of sight, and a resize weighs a thin frame by its own
 * rule for the taps that fall off the picture.
 */
final class EdgePixels {
  private final Size size;

  /** Where each pixel's center lies on the canvas at hand; NaN once it has left a canvas. */
  private final double[] xs;

  private final double[] ys;
  private final boolean[] found;

  private EdgePixels(Size size) {
    this.size = size;
    xs = new double[size.width()];
    ys = new double[size.width()];
    found = new boolean[(int) size.pixels()];
  }

  /** For each pixel of a resampled picture that these moves then led to, whether it is on a rim. */
  static boolean[] of(Size size, List<PointMapping> moves) {
    EdgePixels rims = new EdgePixels(size);
    for (int y = 0; y < size.height(); y++) {
      rims.trace(y, moves);
    }
    return rims.found;
  }

  private void trace(int row, List<PointMapping> moves) {
    for (int x = 0; x < xs.length; x++) {
      xs[x] = x + 0.5;
      ys[x] = row + 0.5;
    }
    mark(row, size);
    for (int i = moves.size() - 1; i >= 0; i--) {
      PointMapping move = moves.get(i);
      move.backward(xs, ys);
      fold(move.border(), move.input());
      mark(row, move.input());
    }
  }

  /** Sampling reads the outermost pixel from anywhere short of its neighbor's center. */
  private void mark(int row, Size canvas) {
    for (int x = 0; x < xs.length; x++) {
      double fromEdge =
          Math.min(
              Math.min(xs[x], canvas.width() - xs[x]), Math.min(ys[x], canvas.height() - ys[x]));
      found[row * xs.length + x] |= fromEdge < 1.49;
    }
  }

  private void fold(Border border, Size canvas) {
    for (int i = 0; i < xs.length; i++) {
      xs[i] = fold(xs[i], canvas.width(), border.mode());
      ys[i] = fold(ys[i], canvas.height(), border.mode());
    }
  }

  private static double fold(double point, int length, Border.Mode mode) {
    if (Double.isNaN(point) || mode == Border.Mode.CONSTANT) {
      return point > -0.49 && point < length + 0.49 ? point : Double.NaN;
    }
    return Math.max(0, Math.min(length, 0.5 + mode.bringNear(point - 0.5, length)));
  }
}
