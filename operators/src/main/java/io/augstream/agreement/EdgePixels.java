package io.augstream.agreement;

import io.augstream.image.Matrix;
import io.augstream.image.Size;
import io.augstream.primitive.Border;
import io.augstream.primitive.Displace;
import io.augstream.primitive.Geometry;
import io.augstream.primitive.Warp;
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

  /** A geometry after the first resampling, with the size of its input. */
  record Move(Geometry geometry, Size input) {}

  /** For each pixel of a resampled picture that these moves then led to, whether it is on a rim. */
  static boolean[] of(Size size, List<Move> moves) {
    EdgePixels rims = new EdgePixels(size);
    for (int y = 0; y < size.height(); y++) {
      rims.trace(y, moves);
    }
    return rims.found;
  }

  private void trace(int row, List<Move> moves) {
    for (int x = 0; x < xs.length; x++) {
      xs[x] = x + 0.5;
      ys[x] = row + 0.5;
    }
    mark(row, size);
    for (int i = moves.size() - 1; i >= 0; i--) {
      Move move = moves.get(i);
      if (move.geometry() instanceof Displace field) {
        displace(field, move.input());
      } else if (move.geometry() instanceof Warp warp) {
        map(warp.matrix().inverse());
        fold(warp.border(), move.input());
      } else {
        map(Matrix.stretch(move.geometry().size(move.input()), move.input()));
      }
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

  private void map(Matrix back) {
    for (int i = 0; i < xs.length; i++) {
      double x = xs[i];
      xs[i] = back.mapX(x, ys[i]);
      ys[i] = back.mapY(x, ys[i]);
    }
  }

  private void displace(Displace field, Size canvas) {
    for (int i = 0; i < xs.length; i++) {
      double u = xs[i] / canvas.width() * (field.columns() - 1);
      double v = ys[i] / canvas.height() * (field.rows() - 1);
      xs[i] += shift(field, field.dx(), u, v);
      ys[i] += shift(field, field.dy(), u, v);
    }
    fold(field.border(), canvas);
  }

  private static double shift(Displace field, float[] shifts, double u, double v) {
    int column = Math.max(0, Math.min(field.columns() - 2, (int) u));
    int row = Math.max(0, Math.min(field.rows() - 2, (int) v));
    int above = row * field.columns() + column;
    int below = above + field.columns();
    double upper = shifts[above] + (u - column) * (shifts[above + 1] - shifts[above]);
    double lower = shifts[below] + (u - column) * (shifts[below + 1] - shifts[below]);
    return upper + (v - row) * (lower - upper);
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
