package io.augstream.targets;

import io.augstream.image.Matrix;
import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.primitive.Border;
import io.augstream.primitive.Displace;
import io.augstream.primitive.Sampling;

/**
 * Mapping by a field of shifts. The field says where a pixel comes from, so points must invert it.
 */
record FieldMapping(Displace field, Size input) implements PointMapping {
  /** In pixels. */
  private static final double PRECISION = 1e-3;

  private static final int MAX_STEPS = 40;

  @Override
  public Size output() {
    return input;
  }

  @Override
  public Border border() {
    return field.border();
  }

  @Override
  public boolean isBlocky() {
    return field.sampling() == Sampling.NEAREST;
  }

  @Override
  public boolean mirrors() {
    return false;
  }

  /** Solves p + shift(p) = point by Newton's method, halving each step that makes things worse. */
  @Override
  public void forward(double[] points, int position) {
    double goalX = points[position];
    double goalY = points[position + 1];
    double x = goalX;
    double y = goalY;
    double stepX = 0;
    double stepY = 0;
    double best = Double.POSITIVE_INFINITY;
    for (int step = 0; step < MAX_STEPS && best > PRECISION; step++) {
      double dx = shift(field.dx(), x, y);
      double dy = shift(field.dy(), x, y);
      double missX = x + dx - goalX;
      double missY = y + dy - goalY;
      double miss = Math.abs(missX) + Math.abs(missY);
      if (miss < best) {
        best = miss;
        points[position] = x;
        points[position + 1] = y;
        double a = 1 + (shift(field.dx(), x + PRECISION, y) - dx) / PRECISION;
        double b = (shift(field.dx(), x, y + PRECISION) - dx) / PRECISION;
        double c = (shift(field.dy(), x + PRECISION, y) - dy) / PRECISION;
        double d = 1 + (shift(field.dy(), x, y + PRECISION) - dy) / PRECISION;
        double determinant = a * d - b * c;
        boolean folded = determinant < 0.01;
        stepX = folded ? missX : (d * missX - b * missY) / determinant;
        stepY = folded ? missY : (a * missY - c * missX) / determinant;
      } else {
        stepX /= 2;
        stepY /= 2;
      }
      x = points[position] - stepX;
      y = points[position + 1] - stepY;
    }
  }

  @Override
  public void backward(double[] xs, double[] ys) {
    for (int i = 0; i < xs.length; i++) {
      double x = xs[i];
      xs[i] += shift(field.dx(), x, ys[i]);
      ys[i] += shift(field.dy(), x, ys[i]);
    }
  }

  @Override
  public Landing land(Outline outline) {
    double cell =
        Math.min(input.width() / (field.columns() - 1.0), input.height() / (field.rows() - 1.0));
    Outline bent = outline.divided(Math.max(1, cell / 8)).moved(this);
    Outline kept = bent.landingOn(input, Matrix.IDENTITY);
    return new Landing(kept, kept.area() / bent.area());
  }

  @Override
  public Rect reach(Rect area) {
    float furthest = Math.max(Displace.largest(field.dx()), Displace.largest(field.dy()));
    return Outline.ofBox(area.x(), area.y(), area.right(), area.bottom())
        .pixelsWithin(input, furthest + 1);
  }

  /** The field at a point. Beyond the canvas it is as at the nearest edge. */
  private double shift(float[] nodes, double x, double y) {
    int columns = field.columns();
    double u = Math.max(0, Math.min(1, x / input.width())) * (columns - 1);
    double v = Math.max(0, Math.min(1, y / input.height())) * (field.rows() - 1);
    int column = Math.min((int) u, columns - 2);
    int row = Math.min((int) v, field.rows() - 2);
    int at = row * columns + column;
    double top = nodes[at] + (u - column) * (nodes[at + 1] - nodes[at]);
    at += columns;
    double bottom = nodes[at] + (u - column) * (nodes[at + 1] - nodes[at]);
    return top + (v - row) * (bottom - top);
  }
}
