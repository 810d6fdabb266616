package io.augstream.kernel;

import static io.augstream.kernel.Lanes.COUNT;
import static io.augstream.kernel.Lanes.INTS;
import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;

import io.augstream.primitive.Convolution;
import io.augstream.primitive.FixedPoint;
import java.util.Arrays;
import java.util.stream.IntStream;
import jdk.incubator.vector.IntVector;

/** A convolution in 32-bit fixed point, which holds weights too wild for {@link Taps}. */
public final class SquareTaps {
  private final int side;
  private final int bits;

  /** For each weight that is not zero: its place in the square, and that on the source. */
  private final int[] taps;

  private final int[] offsets;
  private final int[] weights;

  public SquareTaps(Convolution filter) {
    side = filter.side();
    float[] exact = filter.weights();
    taps = IntStream.range(0, exact.length).filter(tap -> exact[tap] != 0).toArray();
    FixedPoint fixed = FixedPoint.of(filter);
    bits = fixed.bits();
    offsets = new int[taps.length];
    weights = new int[taps.length];
    Arrays.setAll(weights, i -> fixed.values()[taps[i]]);
  }

  /** Says how far apart the source's rows are. */
  public void lay(int stride) {
    Arrays.setAll(offsets, i -> taps[i] / side * stride + taps[i] % side);
  }

  /** Filters a run, whose first square has its top left corner at {@code from}. */
  public void apply(int[] source, int from, int[] target, int to, int length) {
    int shift = bits;
    IntVector half = IntVector.broadcast(INTS, (1 << shift) >> 1);
    for (int i = 0; i < length; i += COUNT) {
      IntVector red = half;
      IntVector green = half;
      IntVector blue = half;
      for (int tap = 0; tap < weights.length; tap++) {
        IntVector weight = IntVector.broadcast(INTS, weights[tap]);
        IntVector run = IntVector.fromArray(INTS, source, from + i + offsets[tap]);
        red = red.add(run.and(0xFF).mul(weight));
        green = green.add(run.lanewise(LSHR, 8).and(0xFF).mul(weight));
        blue = blue.add(run.lanewise(LSHR, 16).mul(weight));
      }
      red = red.lanewise(ASHR, shift).max(0).min(255);
      green = green.lanewise(ASHR, shift).max(0).min(255);
      blue = blue.lanewise(ASHR, shift).max(0).min(255);
      red.or(green.lanewise(LSHL, 8)).or(blue.lanewise(LSHL, 16)).intoArray(target, to + i);
    }
  }
}
