package io.augstream.primitive;

import io.augstream.image.Matrix;
import io.augstream.image.Orientation;
import io.augstream.image.Rect;
import io.augstream.image.Size;
import java.util.function.Function;

/**
 * Draws the input on a new canvas through a matrix, with no antialiasing. Crops, pads and flips are
 * warps that move whole pixels, and are exact whatever the sampling.
 *
 * @param matrix from input to output coordinates
 * @param dropsBoxesByCentre whether a box goes once its center leaves the canvas, as in SSD's crop
 */
public record Warp(
    Matrix matrix, Size canvas, Sampling sampling, Border border, boolean dropsBoxesByCentre)
    implements Geometry {
  public Warp(Matrix matrix, Size canvas, Sampling sampling, Border border) {
    this(matrix, canvas, sampling, border, false);
  }

  public Warp {
    double determinant = matrix.determinant();
    if (!Double.isFinite(determinant) || Math.abs(determinant) < 1e-12) {
      throw new IllegalArgumentException("the drawn warp flattens the image to a line");
    }
  }

  /** Keeps this window. Where it reaches past the input, the border shows: that is a pad. */
  public static Warp crop(Rect window, Border border) {
    return new Warp(
        Matrix.translation(-window.x(), -window.y()), window.size(), Sampling.NEAREST, border);
  }

  public static Warp crop(Rect window) {
    return crop(window, Border.BLACK);
  }

  /** A flip, a right-angled turn or a transposition of the whole canvas. */
  public static Warp turn(Orientation orientation, Size input) {
    return new Warp(
        orientation.matrix(input), orientation.upright(input), Sampling.NEAREST, Border.BLACK);
  }

  @Override
  public Size size(Size input) {
    return canvas;
  }

  @Override
  public <R> R match(
      Function<Warp, R> warp, Function<Resize, R> resize, Function<Displace, R> displace) {
    return warp.apply(this);
  }
}
