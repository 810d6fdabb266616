package io.augstream.kernel;

import static io.augstream.kernel.Lanes.BYTE;
import static io.augstream.kernel.Lanes.COUNT;
import static io.augstream.kernel.Lanes.INTS;
import static io.augstream.kernel.Lanes.ROUNDER;
import static io.augstream.kernel.Lanes.ZERO;
import static jdk.incubator.vector.VectorOperators.I2F;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;

import io.augstream.primitive.HsvShift;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;

/**
 * Changes in HSV, in place. Between {@link #toWheel} and {@link #fromWheel} a pixel holds its hue
 * in the low 16 bits, where it wraps by itself, then its largest channel, then its chroma.
 */
public final class HueKernels {
  private static final int SIXTH = 1 << 16;
  private static final IntVector ONE_SIXTH = IntVector.broadcast(INTS, SIXTH);
  private static final IntVector TWO_SIXTHS = IntVector.broadcast(INTS, 2 * SIXTH);
  private static final int ONE = Float.floatToRawIntBits(1);
  private static final int FULL = Float.floatToRawIntBits(255);

  private HueKernels() {}

  /** Converts, and turns the hue by this many 65,536ths of the wheel. */
  public static void toWheel(int[] pixels, int from, int count, int turn) {
    for (int i = from; i < from + count; i += COUNT) {
      IntVector run = IntVector.fromArray(INTS, pixels, i);
      IntVector r = run.and(BYTE);
      IntVector g = run.lanewise(LSHR, 8).and(BYTE);
      IntVector b = run.lanewise(LSHR, 16);
      IntVector value = r.max(g).max(b);
      IntVector chroma = value.sub(r.min(g).min(b));
      IntVector twice = chroma.add(chroma);
      IntVector sixths =
          r.sub(g)
              .add(twice)
              .add(twice)
              .blend(b.sub(r).add(twice), g.eq(value))
              .blend(g.sub(b), r.eq(value));
      FloatVector hue =
          ((FloatVector) sixths.convert(I2F, 0)).div((FloatVector) chroma.max(1).convert(I2F, 0));
      IntVector wheel = hue.mul(65536 / 6f).add(ROUNDER).reinterpretAsInts().add(turn).and(0xFFFF);
      wheel.or(value.lanewise(LSHL, 16)).or(chroma.lanewise(LSHL, 24)).intoArray(pixels, i);
    }
  }

  /** Maps saturation and value. Floats are clipped through their bits, which order the same way. */
  public static void scale(int[] pixels, int from, int count, HsvShift shift) {
    float saturationGain = shift.saturationGain();
    float saturationOffset = shift.saturationOffset();
    float valueGain = shift.valueGain();
    float valueOffset = 255 * shift.valueOffset();
    for (int i = from; i < from + count; i += COUNT) {
      IntVector run = IntVector.fromArray(INTS, pixels, i);
      IntVector chroma = run.lanewise(LSHR, 24);
      FloatVector value = (FloatVector) run.lanewise(LSHR, 16).and(BYTE).convert(I2F, 0);
      FloatVector saturation = ((FloatVector) chroma.convert(I2F, 0)).div(value.add(1e-9f));
      IntVector most = chroma.min(1).mul(ONE); // gray stays gray
      saturation =
          saturation
              .mul(saturationGain)
              .add(saturationOffset)
              .reinterpretAsInts()
              .max(ZERO)
              .min(most)
              .reinterpretAsFloats();
      value =
          value
              .mul(valueGain)
              .add(valueOffset)
              .reinterpretAsInts()
              .max(ZERO)
              .min(FULL)
              .reinterpretAsFloats();
      IntVector high = value.add(ROUNDER).reinterpretAsInts().lanewise(LSHL, 16);
      run.and(0xFFFF)
          .or(high)
          .or(value.mul(saturation).add(ROUNDER).reinterpretAsInts().lanewise(LSHL, 24))
          .intoArray(pixels, i);
    }
  }

  /** Converts back: each channel falls below the largest by a trapezoid of the hue. */
  public static void fromWheel(int[] pixels, int from, int count) {
    for (int i = from; i < from + count; i += COUNT) {
      IntVector run = IntVector.fromArray(INTS, pixels, i);
      IntVector hue = run.and(0xFFFF).mul(6);
      IntVector chroma = run.lanewise(LSHR, 24);
      IntVector value = run.and(0xFF0000).or(0x8000);
      IntVector red =
          value.sub(TWO_SIXTHS.sub(hue.sub(3 * SIXTH).abs()).max(ZERO).min(ONE_SIXTH).mul(chroma));
      IntVector green =
          value.sub(hue.sub(TWO_SIXTHS).abs().sub(ONE_SIXTH).max(ZERO).min(ONE_SIXTH).mul(chroma));
      IntVector blue =
          value.sub(hue.sub(4 * SIXTH).abs().sub(ONE_SIXTH).max(ZERO).min(ONE_SIXTH).mul(chroma));
      red.lanewise(LSHR, 16)
          .or(green.lanewise(LSHR, 8).and(0xFF00))
          .or(blue.and(0xFF0000))
          .intoArray(pixels, i);
    }
  }
}
