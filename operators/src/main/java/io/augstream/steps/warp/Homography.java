package io.augstream.steps.warp;

import io.augstream.image.Matrix;

/** Projective maps between quadrilaterals, each given as x and y of its corners in turn. */
public final class Homography {
  private Homography() {}

  /** The map that takes each corner of one convex quadrilateral to the other's. */
  public static Matrix between(double[] from, double[] to) {
    return fromUnitSquare(from).inverse().then(fromUnitSquare(to));
  }

  /** Whether it turns clockwise, as seen on screen, at every corner. */
  public static boolean isConvex(double[] q) {
    for (int i = 0; i < 8; i += 2) {
      int j = (i + 2) % 8;
      int k = (i + 4) % 8;
      if ((q[j] - q[i]) * (q[k + 1] - q[j + 1]) <= (q[j + 1] - q[i + 1]) * (q[k] - q[j])) {
        return false;
      }
    }
    return true;
  }

  /** Heckbert's closed form, for (0, 0), (1, 0), (1, 1), (0, 1). */
  private static Matrix fromUnitSquare(double[] q) {
    double skewX = q[0] - q[2] + q[4] - q[6];
    double skewY = q[1] - q[3] + q[5] - q[7];
    double cross = (q[2] - q[4]) * (q[7] - q[5]) - (q[6] - q[4]) * (q[3] - q[5]);
    double g = (skewX * (q[7] - q[5]) - (q[6] - q[4]) * skewY) / cross;
    double h = ((q[2] - q[4]) * skewY - skewX * (q[3] - q[5])) / cross;
    return new Matrix(
        q[2] - q[0] + g * q[2],
        q[6] - q[0] + h * q[6],
        q[0],
        q[3] - q[1] + g * q[3],
        q[7] - q[1] + h * q[7],
        q[1],
        g,
        h,
        1);
  }
}
