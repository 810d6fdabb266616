package io.augstream.primitive;

import java.util.Arrays;
import java.util.function.Function;

/**
 * A linear color change, rounded to the nearest level.
 *
 * @param entries three rows, for red, green and blue, of (r, g, b, offset in levels)
 */
public record ColorMatrix(float[] entries) implements Pointwise {
  /** Added to an offset, turns rounding into the truncation that torchvision does on bytes. */
  public static final double TRUNCATE = -0.499;

  public ColorMatrix {
    if (entries.length != 12) {
      throw new IllegalArgumentException("a colour matrix has 12 entries, got " + entries.length);
    }
  }

  /** {@code gain * value + offset} in every channel. */
  public static ColorMatrix linear(double gain, double offset) {
    return withGrey(gain, 0, offset);
  }

  /** {@code gain * value + gray * luma + offset} in every channel. */
  public static ColorMatrix withGrey(double gain, double gray, double offset) {
    double[] luma = {Measure.LUMA_RED, Measure.LUMA_GREEN, Measure.LUMA_BLUE};
    float[] entries = new float[12];
    for (int row = 0; row < 3; row++) {
      for (int column = 0; column < 3; column++) {
        entries[4 * row + column] = (float) (gray * luma[column] + (row == column ? gain : 0));
      }
      entries[4 * row + 3] = (float) offset;
    }
    return new ColorMatrix(entries);
  }

  /** A gain and an offset of its own for each of the three channels. */
  public static ColorMatrix perChannel(double[] gains, double[] offsets) {
    float[] entries = new float[12];
    for (int channel = 0; channel < 3; channel++) {
      entries[5 * channel] = (float) gains[channel];
      entries[4 * channel + 3] = (float) offsets[channel];
    }
    return new ColorMatrix(entries);
  }

  /** Whether each channel depends on itself alone. */
  public boolean isDiagonal() {
    float[] m = entries;
    return m[1] == 0 && m[2] == 0 && m[4] == 0 && m[6] == 0 && m[8] == 0 && m[9] == 0;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof ColorMatrix that && Arrays.equals(entries, that.entries);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(entries);
  }

  @Override
  public String toString() {
    return "ColorMatrix" + Arrays.toString(entries);
  }

  @Override
  public <R> R match(
      Function<ColorMatrix, R> matrix, Function<ToneCurve, R> curve, Function<HsvShift, R> shift) {
    return matrix.apply(this);
  }
}
