package io.augstream.kernel;

import static io.augstream.kernel.Lanes.COUNT;
import static io.augstream.kernel.Lanes.FLOATS;
import static io.augstream.kernel.Lanes.INTS;
import static io.augstream.kernel.Lanes.ROUNDER;
import static io.augstream.kernel.Lanes.ROUNDER_BITS;
import static jdk.incubator.vector.VectorOperators.I2F;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;

/** A sum of runs of pixels in floats, where each pixel has weights of its own. */
final class Accumulator {
  private static final int LENGTH = Points.LENGTH;

  /** Red's sums, then green's, then blue's. */
  private final float[] sums = new float[3 * LENGTH];

  /** Adds a run, each pixel times its own two weights. */
  void add(int[] pixels, float[] across, float[] down, int count) {
    for (int i = 0; i < count; i += COUNT) {
      FloatVector factor =
          FloatVector.fromArray(FLOATS, across, i).mul(FloatVector.fromArray(FLOATS, down, i));
      IntVector run = IntVector.fromArray(INTS, pixels, i);
      ((FloatVector) run.and(0xFF).convert(I2F, 0))
          .fma(factor, FloatVector.fromArray(FLOATS, sums, i))
          .intoArray(sums, i);
      ((FloatVector) run.lanewise(LSHR, 8).and(0xFF).convert(I2F, 0))
          .fma(factor, FloatVector.fromArray(FLOATS, sums, LENGTH + i))
          .intoArray(sums, LENGTH + i);
      ((FloatVector) run.lanewise(LSHR, 16).convert(I2F, 0))
          .fma(factor, FloatVector.fromArray(FLOATS, sums, 2 * LENGTH + i))
          .intoArray(sums, 2 * LENGTH + i);
    }
  }

  /** Writes the sums as pixels, and starts again from zero. */
  void drain(int[] pixels, int to, int count) {
    FloatVector zero = FloatVector.zero(FLOATS);
    for (int i = 0; i < count; i += COUNT) {
      IntVector red =
          FloatVector.fromArray(FLOATS, sums, i)
              .add(ROUNDER)
              .reinterpretAsInts()
              .max(ROUNDER_BITS)
              .min(ROUNDER_BITS + 255);
      IntVector green =
          FloatVector.fromArray(FLOATS, sums, LENGTH + i)
              .add(ROUNDER)
              .reinterpretAsInts()
              .max(ROUNDER_BITS)
              .min(ROUNDER_BITS + 255);
      IntVector blue =
          FloatVector.fromArray(FLOATS, sums, 2 * LENGTH + i)
              .add(ROUNDER)
              .reinterpretAsInts()
              .max(ROUNDER_BITS)
              .min(ROUNDER_BITS + 255);
      red.and(0xFF)
          .or(green.lanewise(LSHL, 8).and(0xFF00))
          .or(blue.lanewise(LSHL, 16))
          .intoArray(pixels, to + i);
      zero.intoArray(sums, i);
      zero.intoArray(sums, LENGTH + i);
      zero.intoArray(sums, 2 * LENGTH + i);
    }
  }
}
