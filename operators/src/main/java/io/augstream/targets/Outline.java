package io.augstream.targets;

import io.augstream.image.Matrix;
import io.augstream.image.Rect;
import io.augstream.image.Size;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * What is left of a box: polygons that don't overlap, each x, y, x, y and so on, on pixel edges.
 */
record Outline(List<double[]> pieces) {
  /** In square pixels. Less than this is the rounding of a piece that was cut away. */
  private static final double NO_AREA = 1e-7;

  /** The most parts that one edge is bent into. */
  private static final int MAX_PARTS = 128;

  static Outline ofBox(double left, double top, double right, double bottom) {
    return new Outline(List.of(new double[] {left, top, right, top, right, bottom, left, bottom}));
  }

  double area() {
    double area = 0;
    for (double[] piece : pieces) {
      area += area(piece);
    }
    return area;
  }

  boolean isEmpty() {
    return !(area() > NO_AREA);
  }

  /** The hull, as x1, y1, x2, y2. */
  double[] hull() {
    double far = Double.POSITIVE_INFINITY;
    double[] hull = {far, far, -far, -far};
    for (double[] piece : pieces) {
      for (int i = 0; i < piece.length; i++) {
        hull[i & 1] = Math.min(hull[i & 1], piece[i]);
        hull[2 + (i & 1)] = Math.max(hull[2 + (i & 1)], piece[i]);
      }
    }
    return hull;
  }

  /** The canvas's pixels that lie within a margin of the hull. */
  Rect pixelsWithin(Size canvas, double margin) {
    double[] hull = hull();
    return Rect.between(
        (int) Math.max(0, Math.floor(hull[0] - margin)),
        (int) Math.max(0, Math.floor(hull[1] - margin)),
        (int) Math.min(canvas.width(), Math.ceil(hull[2] + margin)),
        (int) Math.min(canvas.height(), Math.ceil(hull[3] + margin)));
  }

  /**
   * The part that the matrix puts on the canvas, not yet moved. Clipping first keeps points behind
   * a perspective's horizon out of the division.
   */
  Outline landingOn(Size canvas, Matrix m) {
    double w = canvas.width();
    double h = canvas.height();
    return keeping(m.a(), m.b(), m.c())
        .keeping(m.d(), m.e(), m.f())
        .keeping(w * m.g() - m.a(), w * m.h() - m.b(), w * m.i() - m.c())
        .keeping(h * m.g() - m.d(), h * m.h() - m.e(), h * m.i() - m.f());
  }

  /** The part outside the rectangle. */
  Outline less(Rect hole) {
    Outline band = keeping(0, 1, -hole.y()).keeping(0, -1, hole.bottom());
    if (band.keeping(1, 0, -hole.x()).keeping(-1, 0, hole.right()).isEmpty()) {
      return this;
    }
    List<double[]> rest = new ArrayList<>(keeping(0, -1, hole.y()).pieces);
    rest.addAll(keeping(0, 1, -hole.bottom()).pieces);
    rest.addAll(band.keeping(-1, 0, hole.x()).pieces);
    rest.addAll(band.keeping(1, 0, -hole.right()).pieces);
    return new Outline(rest);
  }

  Outline moved(PointMapping mapping) {
    List<double[]> moved = new ArrayList<>(pieces.size());
    for (double[] piece : pieces) {
      double[] points = piece.clone();
      for (int i = 0; i < points.length; i += 2) {
        mapping.forward(points, i);
      }
      moved.add(points);
    }
    return new Outline(moved);
  }

  /** The same shape, with points added so that edges can bend about this often, in pixels. */
  Outline divided(double spacing) {
    List<double[]> divided = new ArrayList<>(pieces.size());
    for (double[] piece : pieces) {
      DoubleStream.Builder points = DoubleStream.builder();
      for (int i = 0, before = piece.length - 2; i < piece.length; before = i, i += 2) {
        double dx = piece[i] - piece[before];
        double dy = piece[i + 1] - piece[before + 1];
        int parts = (int) Math.max(1, Math.min(MAX_PARTS, Math.hypot(dx, dy) / spacing));
        for (int part = 0; part < parts; part++) {
          points.add(piece[before] + dx * part / parts).add(piece[before + 1] + dy * part / parts);
        }
      }
      divided.add(points.build().toArray());
    }
    return new Outline(divided);
  }

  /** The part where ax + by + c is not negative, by Sutherland and Hodgman's method. */
  private Outline keeping(double a, double b, double c) {
    List<double[]> kept = new ArrayList<>(pieces.size());
    for (double[] piece : pieces) {
      double[] points = new double[2 * piece.length];
      int count = 0;
      for (int i = 0, before = piece.length - 2; i < piece.length; before = i, i += 2) {
        double from = a * piece[before] + b * piece[before + 1] + c;
        double to = a * piece[i] + b * piece[i + 1] + c;
        if (from * to < 0) {
          double share = from / (from - to);
          points[count++] = piece[before] + share * (piece[i] - piece[before]);
          points[count++] = piece[before + 1] + share * (piece[i + 1] - piece[before + 1]);
        }
        if (to >= 0) {
          points[count++] = piece[i];
          points[count++] = piece[i + 1];
        }
      }
      double[] rest = Arrays.copyOf(points, count);
      if (area(rest) > NO_AREA) {
        kept.add(rest);
      }
    }
    return new Outline(kept);
  }

  private static double area(double[] piece) {
    double twice = 0;
    for (int i = 4; i < piece.length; i += 2) {
      twice +=
          (piece[i - 2] - piece[0]) * (piece[i + 1] - piece[1])
              - (piece[i] - piece[0]) * (piece[i - 1] - piece[1]);
    }
    return Math.abs(twice) / 2;
  }
}
