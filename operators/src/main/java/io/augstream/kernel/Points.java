package io.augstream.kernel;

import static io.augstream.kernel.Lanes.COUNT;
import static io.augstream.kernel.Lanes.FLOATS;
import static io.augstream.kernel.Lanes.ROUNDER;

import io.augstream.image.Matrix;
import java.util.Arrays;
import jdk.incubator.vector.FloatVector;

/** Where on a source a run of output pixels is sampled. */
public final class Points {
  /** The longest run. */
  public static final int LENGTH = 512;

  private static final float[] RAMP = new float[LENGTH];

  static {
    for (int i = 0; i < LENGTH; i++) {
      RAMP[i] = i;
    }
  }

  final float[] xs = new float[LENGTH];
  final float[] ys = new float[LENGTH];

  /** The images of the pixel centers from (x, y) rightwards. */
  public void map(Matrix m, int x, int y, int count) {
    double u = x + 0.5;
    double v = y + 0.5;
    FloatVector firstX = FloatVector.broadcast(FLOATS, (float) (m.a() * u + m.b() * v + m.c()));
    FloatVector firstY = FloatVector.broadcast(FLOATS, (float) (m.d() * u + m.e() * v + m.f()));
    FloatVector stepX = FloatVector.broadcast(FLOATS, (float) m.a());
    FloatVector stepY = FloatVector.broadcast(FLOATS, (float) m.d());
    for (int i = 0; i < count; i += COUNT) {
      FloatVector ramp = FloatVector.fromArray(FLOATS, RAMP, i);
      ramp.fma(stepX, firstX).intoArray(xs, i);
      ramp.fma(stepY, firstY).intoArray(ys, i);
    }
    if (!m.isAffine()) {
      divide((float) (m.g() * u + m.h() * v + m.i()), (float) m.g(), count);
    }
  }

  /** Sets one point. */
  public void set(int index, float x, float y) {
    xs[index] = x;
    ys[index] = y;
  }

  /**
   * Moves the points by shifts that lie {@code share} of the way from one row of them to another.
   */
  public void shift(
      boolean vertically, float[] above, float[] below, int from, float share, int count) {
    float[] axis = vertically ? ys : xs;
    for (int i = 0; i < count; i += COUNT) {
      FloatVector upper = FloatVector.fromArray(FLOATS, above, from + i);
      FloatVector shift =
          FloatVector.fromArray(FLOATS, below, from + i).sub(upper).mul(share).add(upper);
      FloatVector.fromArray(FLOATS, axis, i).add(shift).intoArray(axis, i);
    }
  }

  /** Mirrors the points back between two lines, as often as it takes. */
  public void fold(boolean vertically, float low, float high, int count) {
    float[] axis = vertically ? ys : xs;
    float period = 2 * (high - low);
    if (period == 0) {
      Arrays.fill(axis, low);
      return;
    }
    for (int i = 0; i < count; i += COUNT) {
      FloatVector past = FloatVector.fromArray(FLOATS, axis, i).sub(low);
      FloatVector periods = past.mul(1 / period).add(ROUNDER).sub(ROUNDER);
      past.sub(periods.mul(period)).abs().add(low).intoArray(axis, i);
    }
  }

  private void divide(float first, float step, int count) {
    for (int i = 0; i < count; i += COUNT) {
      FloatVector w = FloatVector.fromArray(FLOATS, RAMP, i).mul(step).add(first);
      FloatVector.fromArray(FLOATS, xs, i).div(w).intoArray(xs, i);
      FloatVector.fromArray(FLOATS, ys, i).div(w).intoArray(ys, i);
    }
  }
}
