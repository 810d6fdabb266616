package io.augstream.targets;

import io.augstream.image.Matrix;
import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.primitive.Border;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Draws a mask through a run of geometric primitives at once: each output pixel's center is traced
 * back, and takes the fill of the first canvas that it misses, or else the id that it lands on.
 */
final class MaskSampler {
  /** The last primitive comes first. */
  private final List<Mask.Moved> stages = new ArrayList<>();

  private final MaskPlane source;

  MaskSampler(Mask.Moved last) {
    Mask mask = last;
    while (mask instanceof Mask.Moved moved) {
      stages.add(moved);
      mask = moved.before();
    }
    source = mask.plane();
  }

  Rect support() {
    Rect support = source.area();
    for (int i = stages.size() - 1; i >= 0; i--) {
      support = stages.get(i).reach(support);
    }
    return support;
  }

  MaskPlane draw(Rect area, boolean wide) {
    MaskPlane plane = MaskPlane.zeros(area, wide);
    if (isLinear()) {
      drawSpans(plane);
    } else {
      drawPoints(plane);
    }
    return plane;
  }

  /** Whether a row of the output is a straight, evenly spaced line on every canvas. */
  private boolean isLinear() {
    boolean onCenters = true;
    for (Mask.Moved stage : stages) {
      if (!(stage.mapping() instanceof MatrixMapping projection)
          || !projection.matrix().isAffine()
          || projection.border().mode() != Border.Mode.CONSTANT
          || (projection.isBlocky() && !onCenters)) {
        return false;
      }
      onCenters &= projection.matrix().movesWholePixels();
    }
    return true;
  }

  private void drawSpans(MaskPlane plane) {
    Rect area = plane.area();
    // From (column, row) within the plane, to that pixel's center on each stage's input.
    Matrix[] back = new Matrix[stages.size()];
    Matrix m = Matrix.translation(area.x() + 0.5, area.y() + 0.5);
    for (int i = 0; i < back.length; i++) {
      m = m.then(((MatrixMapping) stages.get(i).mapping()).inverse());
      back[i] = m;
    }
    Rect held = source.area();
    int[] columns = m.b() == 0 && m.d() == 0 ? new int[area.width()] : null;
    for (int i = 0; columns != null && i < columns.length; i++) {
      columns[i] = offset(m.a() * i + m.c(), held.x(), held.width());
    }
    Columns span = new Columns();
    for (int row = 0; row < area.height(); row++) {
      int start = row * area.width();
      span.from = 0;
      span.to = area.width();
      for (int i = 0; i < back.length; i++) {
        int from = span.from;
        int to = span.to;
        span.keepWithin(stages.get(i).mapping().input().bounds(), back[i], row);
        plane.fill(start + from, start + span.from, stages.get(i).fill());
        plane.fill(start + span.to, start + to, stages.get(i).fill());
      }
      span.keepWithin(held, m, row);
      if (columns == null) {
        copySlanted(m, row, span, plane, start);
      } else {
        int line = offset(m.e() * row + m.f(), held.y(), held.height()) * held.width();
        copyLevel(line, columns, span, plane, start);
      }
    }
  }

  private void copyLevel(int line, int[] columns, Columns span, MaskPlane plane, int start) {
    for (int i = span.from, to = span.to; i < to; i++) {
      plane.set(start + i, source.get(line + columns[i]));
    }
  }

  private void copySlanted(Matrix m, int row, Columns span, MaskPlane plane, int start) {
    Rect held = source.area();
    double x = m.b() * row + m.c();
    double y = m.e() * row + m.f();
    for (int i = span.from, to = span.to; i < to; i++) {
      int line = offset(y + m.d() * i, held.y(), held.height()) * held.width();
      plane.set(start + i, source.get(line + offset(x + m.a() * i, held.x(), held.width())));
    }
  }

  /** The pixel that holds a coordinate, counted from the first; clamped against rounding. */
  private static int offset(double coordinate, int first, int count) {
    return Math.max(0, Math.min(count - 1, (int) (coordinate - first)));
  }

  private void drawPoints(MaskPlane plane) {
    Rect area = plane.area();
    double[] xs = new double[area.width()];
    double[] ys = new double[area.width()];
    boolean[] filled = new boolean[area.width()];
    for (int row = 0; row < area.height(); row++) {
      int start = row * area.width();
      Arrays.setAll(xs, i -> area.x() + i + 0.5);
      Arrays.fill(ys, area.y() + row + 0.5);
      Arrays.fill(filled, false);
      for (Mask.Moved stage : stages) {
        if (stage.mapping().isBlocky()) {
          Arrays.setAll(xs, i -> Math.floor(xs[i]) + 0.5);
          Arrays.setAll(ys, i -> Math.floor(ys[i]) + 0.5);
        }
        stage.mapping().backward(xs, ys);
        Size input = stage.mapping().input();
        Border.Mode mode = stage.mapping().border().mode();
        for (int i = 0; i < xs.length; i++) {
          xs[i] = fold(xs[i], input.width(), mode);
          ys[i] = fold(ys[i], input.height(), mode);
          if ((xs[i] < 0 || ys[i] < 0) && !filled[i]) {
            filled[i] = true;
            plane.set(start + i, stage.fill());
          }
        }
      }
      for (int i = 0; i < xs.length; i++) {
        if (!filled[i]) {
          plane.set(start + i, source.at((int) xs[i], (int) ys[i]));
        }
      }
    }
  }

  /** The coordinate whose pixel a border shows at this one; negative for the fill. */
  private static double fold(double coordinate, int length, Border.Mode mode) {
    return coordinate >= 0 && coordinate < length
        ? coordinate
        : mode.fold((int) Math.floor(coordinate), length) + 0.5;
  }

  /** The columns of a row that have stayed on every canvas so far, {@code to} excluded. */
  private static final class Columns {
    int from;
    int to;

    void keepWithin(Rect bounds, Matrix m, int row) {
      keepWithin(bounds.x(), bounds.right(), m.b() * row + m.c(), m.a());
      keepWithin(bounds.y(), bounds.bottom(), m.e() * row + m.f(), m.d());
    }

    /** Keeps the columns i where low <= first + step * i < high. */
    private void keepWithin(int low, int high, double first, double step) {
      if (step == 0) {
        to = first >= low && first < high ? to : from;
        return;
      }
      double atLow = (low - first) / step;
      double atHigh = (high - first) / step;
      double begin = step > 0 ? Math.ceil(atLow) : Math.floor(atHigh) + 1;
      double end = step > 0 ? Math.ceil(atHigh) : Math.floor(atLow) + 1;
      from = (int) Math.min(to, Math.max(from, begin));
      to = (int) Math.max(from, Math.min(to, end));
    }
  }
}
