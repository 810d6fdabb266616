package io.augstream.steps.warp;

import io.augstream.image.Matrix;
import io.augstream.image.Size;
import io.augstream.step.Draw;
import io.augstream.step.Range;

/**
 * The random affine maps of Albumentations: about the center, first scale, then rotate, shear, and
 * shift by whole pixels.
 *
 * @param balanced whether shrinking and growing are equally likely
 * @param shiftInPixels false where {@code shift} is a share of the result's sides
 */
record AffineMaps(
    AxisRanges scale,
    boolean keepRatio,
    boolean balanced,
    Range degrees,
    AxisRanges shear,
    AxisRanges shift,
    boolean shiftInPixels) {
  static final AxisRanges NONE = AxisRanges.both(new Range(0, 0));

  /** A map that takes the center of {@code from} to the center of {@code to}, but for the shift. */
  Matrix draw(Draw draw, Size from, Size to) {
    double scaleX = factor(draw, scale.x());
    double scaleY = keepRatio ? scaleX : factor(draw, scale.y());
    Matrix linear =
        Matrix.scaling(scaleX, scaleY)
            .then(Matrix.rotation(degrees.uniform(draw)))
            .then(Matrix.affine(1, slope(draw, shear.x()), 0, slope(draw, shear.y()), 1, 0));
    double right = pixels(draw, shift.x(), to.width()) + (to.width() - from.width()) / 2.0;
    double down = pixels(draw, shift.y(), to.height()) + (to.height() - from.height()) / 2.0;
    return Warper.aboutMiddle(from, linear).then(Matrix.translation(right, down));
  }

  private double factor(Draw draw, Range range) {
    if (!balanced) {
      return range.uniform(draw);
    }
    boolean shrinks = range.low() < 1 && (range.high() <= 1 || draw.chance(0.5));
    return draw.uniform(1, shrinks ? range.low() : range.high());
  }

  private static double slope(Draw draw, Range shear) {
    return -StrictMath.tan(Math.toRadians(shear.uniform(draw)));
  }

  private int pixels(Draw draw, Range range, int side) {
    return shiftInPixels
        ? draw.integer((int) range.low(), (int) range.high())
        : (int) (range.uniform(draw) * side);
  }
}
