package io.augstream.sample;

/** The two 16-bit float formats, which JDK 17 lacks. Rounding is to nearest, ties to even. */
public final class Halves {
  private Halves() {}

  public static short toBfloat16(float value) {
    int bits = Float.floatToIntBits(value);
    return (short) ((bits + 0x7FFF + (bits >>> 16 & 1)) >>> 16);
  }

  public static short toFloat16(float value) {
    double size = Math.min(Math.abs(value), 0x1p16); // which comes out as infinity
    int exponent = Math.max(Math.getExponent(size), -14);
    int magnitude = ((exponent + 14) << 10) + (int) Math.rint(Math.scalb(size, 10 - exponent));
    return (short) ((Float.floatToIntBits(value) >>> 16 & 0x8000) | magnitude);
  }

  public static float fromFloat16(int bits) {
    int exponent = bits >>> 10 & 0x1F;
    int fraction = bits & 0x3FF;
    float magnitude;
    if (exponent == 0x1F) {
      magnitude = fraction == 0 ? Float.POSITIVE_INFINITY : Float.NaN;
    } else {
      magnitude =
          exponent == 0
              ? Math.scalb((float) fraction, -24)
              : Math.scalb((float) (fraction + 1024), exponent - 25);
    }
    return (bits & 0x8000) == 0 ? magnitude : -magnitude;
  }
}
