package io.augstream.kernel;

import static io.augstream.kernel.Lanes.BYTE;
import static io.augstream.kernel.Lanes.COUNT;
import static io.augstream.kernel.Lanes.INTS;
import static io.augstream.kernel.Lanes.ZERO;
import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;

import io.augstream.primitive.ColorMatrix;
import io.augstream.primitive.FixedPoint;
import java.util.Arrays;
import jdk.incubator.vector.IntVector;

/** A color matrix in fixed point, applied in place. */
public final class ColorMatrixKernel {
  /** Three rows of (r, g, b, offset). */
  private final int[] fixed;

  /** The same as vectors: twelve broadcasts would take the full matrix's loop past its budget. */
  private final IntVector[] m;

  private final int bits;
  private final boolean isDiagonal;

  public ColorMatrixKernel(ColorMatrix matrix) {
    FixedPoint entries = FixedPoint.of(matrix);
    fixed = entries.values();
    bits = entries.bits();
    isDiagonal = matrix.isDiagonal();
    boolean shared =
        fixed[4] == fixed[8]
            && fixed[1] == fixed[9]
            && fixed[2] == fixed[6]
            && fixed[3] == fixed[7]
            && fixed[3] == fixed[11];
    m = new IntVector[isDiagonal || shared ? 0 : 12];
    Arrays.setAll(m, i -> IntVector.broadcast(INTS, fixed[i]));
  }

  public void apply(int[] pixels, int from, int count) {
    if (isDiagonal) {
      diagonal(pixels, from, count);
    } else if (m.length == 0) {
      withGrey(pixels, from, count);
    } else {
      full(pixels, from, count);
    }
  }

  private void full(int[] pixels, int from, int count) {
    IntVector rr = m[0];
    IntVector rg = m[1];
    IntVector rb = m[2];
    IntVector ro = m[3];
    IntVector gr = m[4];
    IntVector gg = m[5];
    IntVector gb = m[6];
    IntVector go = m[7];
    IntVector br = m[8];
    IntVector bg = m[9];
    IntVector bb = m[10];
    IntVector bo = m[11];
    int shift = bits;
    for (int i = from; i < from + count; i += COUNT) {
      IntVector run = IntVector.fromArray(INTS, pixels, i);
      IntVector r = run.and(BYTE);
      IntVector g = run.lanewise(LSHR, 8).and(BYTE);
      IntVector b = run.lanewise(LSHR, 16);
      IntVector red =
          r.mul(rr).add(g.mul(rg)).add(b.mul(rb)).add(ro).lanewise(ASHR, shift).max(ZERO).min(BYTE);
      IntVector green =
          r.mul(gr).add(g.mul(gg)).add(b.mul(gb)).add(go).lanewise(ASHR, shift).max(ZERO).min(BYTE);
      IntVector blue =
          r.mul(br).add(g.mul(bg)).add(b.mul(bb)).add(bo).lanewise(ASHR, shift).max(ZERO).min(BYTE);
      red.or(green.lanewise(LSHL, 8)).or(blue.lanewise(LSHL, 16)).intoArray(pixels, i);
    }
  }

  /** Each channel is a gain on itself plus one sum that all share, as in a change of saturation. */
  private void withGrey(int[] pixels, int from, int count) {
    int redShare = fixed[4];
    int greenShare = fixed[1];
    int blueShare = fixed[2];
    int offset = fixed[3];
    int redGain = fixed[0] - redShare;
    int greenGain = fixed[5] - greenShare;
    int blueGain = fixed[10] - blueShare;
    int shift = bits;
    for (int i = from; i < from + count; i += COUNT) {
      IntVector run = IntVector.fromArray(INTS, pixels, i);
      IntVector r = run.and(BYTE);
      IntVector g = run.lanewise(LSHR, 8).and(BYTE);
      IntVector b = run.lanewise(LSHR, 16);
      IntVector gray = r.mul(redShare).add(g.mul(greenShare)).add(b.mul(blueShare)).add(offset);
      IntVector red = r.mul(redGain).add(gray).lanewise(ASHR, shift).max(ZERO).min(BYTE);
      IntVector green = g.mul(greenGain).add(gray).lanewise(ASHR, shift).max(ZERO).min(BYTE);
      IntVector blue = b.mul(blueGain).add(gray).lanewise(ASHR, shift).max(ZERO).min(BYTE);
      red.or(green.lanewise(LSHL, 8)).or(blue.lanewise(LSHL, 16)).intoArray(pixels, i);
    }
  }

  private void diagonal(int[] pixels, int from, int count) {
    int redGain = fixed[0];
    int redOffset = fixed[3];
    int greenGain = fixed[5];
    int greenOffset = fixed[7];
    int blueGain = fixed[10];
    int blueOffset = fixed[11];
    int shift = bits;
    for (int i = from; i < from + count; i += COUNT) {
      IntVector run = IntVector.fromArray(INTS, pixels, i);
      IntVector red =
          run.and(0xFF).mul(redGain).add(redOffset).lanewise(ASHR, shift).max(0).min(255);
      IntVector green =
          run.lanewise(LSHR, 8)
              .and(0xFF)
              .mul(greenGain)
              .add(greenOffset)
              .lanewise(ASHR, shift)
              .max(0)
              .min(255);
      IntVector blue =
          run.lanewise(LSHR, 16)
              .mul(blueGain)
              .add(blueOffset)
              .lanewise(ASHR, shift)
              .max(0)
              .min(255);
      red.or(green.lanewise(LSHL, 8)).or(blue.lanewise(LSHL, 16)).intoArray(pixels, i);
    }
  }
}
