package io.augstream.image;

/**
 * A projective map of the plane: (x, y) goes to ((ax + by + c) / w, (dx + ey + f) / w), where w =
 * gx + hy + i. Coordinates lie on pixel edges, so the first pixel's center is (0.5, 0.5), and y
 * points down.
 */
public record Matrix(
    double a, double b, double c, double d, double e, double f, double g, double h, double i) {
  public static final Matrix IDENTITY = affine(1, 0, 0, 0, 1, 0);

  /** Absorbs the rounding of a right angle's sine and cosine. */
  private static final double WHOLE = 1e-9;

  public static Matrix affine(double a, double b, double c, double d, double e, double f) {
    return new Matrix(a, b, c, d, e, f, 0, 0, 1);
  }

  public static Matrix translation(double dx, double dy) {
    return affine(1, 0, dx, 0, 1, dy);
  }

  public static Matrix scaling(double sx, double sy) {
    return affine(sx, 0, 0, 0, sy, 0);
  }

  /** Takes one canvas onto the whole of another. */
  public static Matrix stretch(Size from, Size to) {
    return scaling((double) to.width() / from.width(), (double) to.height() / from.height());
  }

  /** A turn about the origin, anticlockwise as seen on screen. */
  public static Matrix rotation(double degrees) {
    double radians = Math.toRadians(degrees);
    double cos = StrictMath.cos(radians);
    double sin = StrictMath.sin(radians);
    return affine(cos, sin, 0, -sin, cos, 0);
  }

  /** This map, followed by {@code n}. */
  public Matrix then(Matrix n) {
    return new Matrix(
        n.a * a + n.b * d + n.c * g,
        n.a * b + n.b * e + n.c * h,
        n.a * c + n.b * f + n.c * i,
        n.d * a + n.e * d + n.f * g,
        n.d * b + n.e * e + n.f * h,
        n.d * c + n.e * f + n.f * i,
        n.g * a + n.h * d + n.i * g,
        n.g * b + n.h * e + n.i * h,
        n.g * c + n.h * f + n.i * i);
  }

  /** The same map, with w of the other sign. */
  public Matrix negated() {
    return then(new Matrix(-1, 0, 0, 0, -1, 0, 0, 0, -1));
  }

  public double determinant() {
    return a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g);
  }

  public Matrix inverse() {
    double n = determinant();
    if (isAffine()) {
      return affine(e / n, -b / n, (b * f - c * e) / n, -d / n, a / n, (c * d - a * f) / n);
    }
    return new Matrix(
        (e * i - f * h) / n,
        (c * h - b * i) / n,
        (b * f - c * e) / n,
        (f * g - d * i) / n,
        (a * i - c * g) / n,
        (c * d - a * f) / n,
        (d * h - e * g) / n,
        (b * g - a * h) / n,
        (a * e - b * d) / n);
  }

  public double mapX(double x, double y) {
    return (a * x + b * y + c) / (g * x + h * y + i);
  }

  public double mapY(double x, double y) {
    return (d * x + e * y + f) / (g * x + h * y + i);
  }

  /**
   * The largest coordinate, of either sign, that a point of this area is mapped to. It is infinite
   * if the horizon crosses the area.
   */
  public double reach(Rect area) {
    if (crossesHorizon(area)) {
      return Double.POSITIVE_INFINITY;
    }
    double reach = 0;
    for (int corner = 0; corner < 4; corner++) {
      double x = corner % 2 == 0 ? area.x() : area.right();
      double y = corner < 2 ? area.y() : area.bottom();
      reach = Math.max(reach, Math.max(Math.abs(mapX(x, y)), Math.abs(mapY(x, y))));
    }
    return reach;
  }

  /** Whether w is 0 somewhere in this area, so that a line through it is mapped to infinity. */
  public boolean crossesHorizon(Rect area) {
    double atCenter =
        g * (area.x() + area.width() / 2.0) + h * (area.y() + area.height() / 2.0) + i;
    return Math.abs(atCenter) <= (Math.abs(g) * area.width() + Math.abs(h) * area.height()) / 2;
  }

  public boolean isAffine() {
    return g == 0 && h == 0 && i == 1;
  }

  /** Whether pixels land exactly on pixels: whole shifts, flips and right angles. */
  public boolean movesWholePixels() {
    boolean upright = isUnit(a) && isUnit(e) && Math.abs(b) + Math.abs(d) < WHOLE;
    boolean turned = isUnit(b) && isUnit(d) && Math.abs(a) + Math.abs(e) < WHOLE;
    return isAffine()
        && (upright || turned)
        && Math.abs(c - Math.rint(c)) + Math.abs(f - Math.rint(f)) < 1e3 * WHOLE;
  }

  private static boolean isUnit(double value) {
    return Math.abs(Math.abs(value) - 1) < WHOLE;
  }

  /** The nine entries, row by row. */
  public double[] toArray() {
    return new double[] {a, b, c, d, e, f, g, h, i};
  }
}
