package io.augstream.primitive;

import java.util.Arrays;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;

/**
 * A look-up table for each channel.
 *
 * @param table 256 levels for red, then green's, then blue's
 */
public record ToneCurve(byte[] table) implements Pointwise {
  public ToneCurve {
    if (table.length != 768) {
      throw new IllegalArgumentException("a tone curve has 768 entries, got " + table.length);
    }
  }

  /** One curve for all channels, clipped to 0..255. */
  public static ToneCurve of(IntUnaryOperator curve) {
    return perChannel((channel, level) -> curve.applyAsInt(level));
  }

  /** A function of (channel, level), clipped to 0..255. */
  public static ToneCurve perChannel(IntBinaryOperator curve) {
    byte[] table = new byte[768];
    for (int i = 0; i < table.length; i++) {
      table[i] = (byte) Math.max(0, Math.min(255, curve.applyAsInt(i >> 8, i & 0xFF)));
    }
    return new ToneCurve(table);
  }

  public int at(int channel, int level) {
    return table[256 * channel + level] & 0xFF;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof ToneCurve that && Arrays.equals(table, that.table);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(table);
  }

  @Override
  public String toString() {
    return "ToneCurve[red: 0 -> %s, 64 -> %s, 128 -> %s, 192 -> %s, 255 -> %s]"
        .formatted(at(0, 0), at(0, 64), at(0, 128), at(0, 192), at(0, 255));
  }

  @Override
  public <R> R match(
      Function<ColorMatrix, R> matrix, Function<ToneCurve, R> curve, Function<HsvShift, R> shift) {
    return curve.apply(this);
  }
}
