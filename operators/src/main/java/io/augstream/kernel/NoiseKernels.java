package io.augstream.kernel;

import static io.augstream.kernel.Lanes.BYTE;
import static io.augstream.kernel.Lanes.COUNT;
import static io.augstream.kernel.Lanes.EVEN;
import static io.augstream.kernel.Lanes.INTS;
import static io.augstream.kernel.Lanes.ROUNDER;
import static io.augstream.kernel.Lanes.ROUNDER_BITS;
import static io.augstream.kernel.Lanes.ZERO;
import static io.augstream.kernel.Lanes.ints;
import static jdk.incubator.vector.VectorOperators.I2F;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.XOR;

import io.augstream.primitive.Noise;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;

/** The vector form of {@link Noise#unit}. */
public final class NoiseKernels {
  private static final IntVector LANE = ints(i -> i);

  private NoiseKernels() {}

  /** Adds {@code mean + deviation * unit(counter + i)} to one channel of pixel i. */
  public static void add(
      int[] pixels, int count, int channel, int counter, float mean, float deviation) {
    int shift = 8 * channel;
    int others = ~(0xFF << shift);
    for (int i = 0; i < count; i += COUNT) {
      IntVector hash = LANE.add(counter + i);
      hash = hash.lanewise(XOR, hash.lanewise(LSHR, 16)).mul(Noise.FIRST_MIX);
      hash = hash.lanewise(XOR, hash.lanewise(LSHR, 15)).mul(Noise.SECOND_MIX);
      hash = hash.lanewise(XOR, hash.lanewise(LSHR, 15));
      IntVector sum =
          hash.and(EVEN).add(hash.lanewise(LSHR, 8).and(EVEN)).mul(0x10001).lanewise(LSHR, 16);
      FloatVector unit =
          ((FloatVector) sum.sub(Noise.SUM_MEAN).convert(I2F, 0)).mul(Noise.SUM_SCALE);
      IntVector noise =
          unit.mul(deviation).add(mean).add(ROUNDER).reinterpretAsInts().sub(ROUNDER_BITS);
      IntVector run = IntVector.fromArray(INTS, pixels, i);
      IntVector level = run.lanewise(LSHR, shift).and(BYTE).add(noise).max(ZERO).min(BYTE);
      run.and(others).or(level.lanewise(LSHL, shift)).intoArray(pixels, i);
    }
  }
}
