package io.augstream.primitive;

import java.util.Arrays;

/** A primitive's numbers as integers, so that engines that use them come to the same bytes. */
public final class FixedPoint {
  private final int bits;
  private final int[] values;

  /** Takes as many bits of fraction as an int can give a sum as large as this. */
  private FixedPoint(float largest, int count) {
    bits = Math.max(0, Math.min(22, 29 - Math.getExponent(largest)));
    values = new int[count];
  }

  /** Three rows of (r, g, b, offset). Each offset includes a half, for rounding. */
  public static FixedPoint of(ColorMatrix matrix) {
    float[] entries = matrix.entries();
    float largest = 1;
    for (int row = 0; row < 12; row += 4) {
      float gain = Math.abs(entries[row]) + Math.abs(entries[row + 1]) + Math.abs(entries[row + 2]);
      largest = Math.max(largest, 256 * gain + Math.abs(entries[row + 3]));
    }
    FixedPoint fixed = new FixedPoint(largest, 12);
    for (int i = 0; i < 12; i++) {
      fixed.values[i] = (int) Math.rint((entries[i] + (i % 4 == 3 ? 0.5 : 0)) * (1 << fixed.bits));
    }
    return fixed;
  }

  /** The weights, row by row. */
  public static FixedPoint of(Convolution filter) {
    float[] exact = filter.weights();
    float gain = 0;
    for (float weight : exact) {
      gain += Math.abs(weight);
    }
    FixedPoint fixed = new FixedPoint(256 * gain, exact.length);
    Arrays.setAll(fixed.values, i -> Math.round(exact[i] * (1 << fixed.bits)));
    return fixed;
  }

  /** How many of each value's bits are fraction. */
  public int bits() {
    return bits;
  }

  public int[] values() {
    return values;
  }

  /** Fraction bits for taps that are summed in 16 bits: negative ones need a bit of headroom. */
  public static int tapBits(boolean signed) {
    return signed ? 7 : 8;
  }

  /**
   * Normalizes such taps' weights, each into both halves of an int. Rounding the running total
   * keeps their sum exact, so a flat color stays as it is.
   */
  public static void quantize(
      double[] exact, int count, int bits, int[] weights, int to, int step) {
    double total = 0;
    for (int tap = 0; tap < count; tap++) {
      total += exact[tap];
    }
    double scale = (1 << bits) / total;
    double running = 0;
    int given = 0;
    for (int tap = 0; tap < count; tap++) {
      running += exact[tap];
      int due = (int) (running * scale + 1024.5) - 1024;
      weights[to + tap * step] = ((due - given) & 0xFFFF) * 0x10001;
      given = due;
    }
  }

  /** A blur's weights, as {@link #quantize} takes them. */
  public static double[] widened(float[] weights) {
    double[] wide = new double[weights.length];
    Arrays.setAll(wide, i -> weights[i]);
    return wide;
  }
}
