package io.augstream.kernel;

import static io.augstream.kernel.Lanes.BYTES;
import static io.augstream.kernel.Lanes.COUNT;
import static io.augstream.kernel.Lanes.FLOATS;
import static io.augstream.kernel.Lanes.HALF_BYTES;
import static io.augstream.kernel.Lanes.HALF_SHORTS;
import static io.augstream.kernel.Lanes.INTS;
import static io.augstream.kernel.Lanes.shuffle;
import static jdk.incubator.vector.VectorOperators.I2F;
import static jdk.incubator.vector.VectorOperators.I2S;
import static jdk.incubator.vector.VectorOperators.LSHR;

import io.augstream.image.LittleEndian;
import io.augstream.sample.Halves;
import java.util.List;
import java.util.stream.IntStream;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorShuffle;

/** Writes pixels as little-endian floats, each {@code fma(level, gain, offset)}. */
public final class FloatKernels {
  private static final List<VectorShuffle<Integer>> THIRDS =
      IntStream.range(0, 3).mapToObj(third -> shuffle(i -> (third * COUNT + i) / 3)).toList();
  private static final int[] SHIFTS = IntStream.range(0, 3 * COUNT).map(i -> i % 3 * 8).toArray();

  /** The exponent of the smallest normal float16, as a float32's bits. */
  private static final int HALF_NORMAL = 113 << 23;

  private FloatKernels() {}

  /** One channel, as float32. */
  public static void plane(
      int[] pixels,
      int from,
      int channel,
      float gain,
      float offset,
      byte[] floats,
      int to,
      int count) {
    int shift = 8 * channel;
    FloatVector gains = FloatVector.broadcast(FLOATS, gain);
    FloatVector offsets = FloatVector.broadcast(FLOATS, offset);
    int i = 0;
    for (; i <= count - COUNT; i += COUNT) {
      IntVector levels =
          IntVector.fromArray(INTS, pixels, from + i).lanewise(LSHR, shift).and(0xFF);
      ((FloatVector) levels.convert(I2F, 0))
          .fma(gains, offsets)
          .reinterpretAsBytes()
          .intoArray(floats, to + 4 * i);
    }
    for (; i < count; i++) {
      LittleEndian.putFloat(
          floats, to + 4 * i, Math.fma((pixels[from + i] >> shift) & 0xFF, gain, offset));
    }
  }

  /**
   * All channels in turn, as float32.
   *
   * @param gains red's, green's and blue's, over and over for three vectors; so are the offsets
   */
  public static void interleaved(
      int[] pixels, int from, float[] gains, float[] offsets, byte[] floats, int to, int count) {
    int vectorized = count - count % COUNT;
    for (int third = 0; third < 3; third++) {
      third(pixels, from, third, gains, offsets, floats, to, vectorized);
    }
    for (int i = 3 * vectorized; i < 3 * count; i++) {
      int level = (pixels[from + i / 3] >> (i % 3 * 8)) & 0xFF;
      LittleEndian.putFloat(floats, to + 4 * i, Math.fma(level, gains[i % 3], offsets[i % 3]));
    }
  }

  private static void third(
      int[] pixels,
      int from,
      int third,
      float[] gains,
      float[] offsets,
      byte[] floats,
      int to,
      int count) {
    VectorShuffle<Integer> spread = THIRDS.get(third);
    IntVector shifts = IntVector.fromArray(INTS, SHIFTS, third * COUNT);
    FloatVector gain = FloatVector.fromArray(FLOATS, gains, third * COUNT);
    FloatVector offset = FloatVector.fromArray(FLOATS, offsets, third * COUNT);
    for (int i = 0; i < count; i += COUNT) {
      IntVector levels =
          IntVector.fromArray(INTS, pixels, from + i)
              .rearrange(spread)
              .lanewise(LSHR, shifts)
              .and(0xFF);
      ((FloatVector) levels.convert(I2F, 0))
          .fma(gain, offset)
          .reinterpretAsBytes()
          .intoArray(floats, to + 12 * i + 4 * third * COUNT);
    }
  }

  /** Float32 to bfloat16, as {@link Halves#toBfloat16}. */
  public static void toBfloat16(byte[] floats, byte[] halves, int to, int count) {
    int i = 0;
    for (; i <= count - COUNT; i += COUNT) {
      IntVector bits = ByteVector.fromArray(BYTES, floats, 4 * i).reinterpretAsInts();
      IntVector rounded = bits.add(bits.lanewise(LSHR, 16).and(1)).add(0x7FFF).lanewise(LSHR, 16);
      ((ByteVector) rounded.convertShape(I2S, HALF_SHORTS, 0).reinterpretShape(HALF_BYTES, 0))
          .intoArray(halves, to + 2 * i);
    }
    for (; i < count; i++) {
      LittleEndian.putShort(
          halves, to + 2 * i, Halves.toBfloat16(LittleEndian.getFloat(floats, 4 * i)));
    }
  }

  /** Float32 to float16, as {@link Halves#toFloat16}. Adding a power of two does the rounding. */
  public static void toFloat16(byte[] floats, byte[] halves, int to, int count) {
    int i = 0;
    for (; i <= count - COUNT; i += COUNT) {
      IntVector bits = ByteVector.fromArray(BYTES, floats, 4 * i).reinterpretAsInts();
      IntVector exponent = bits.and(0x7F800000).max(HALF_NORMAL);
      IntVector power = exponent.add(13 << 23);
      IntVector steps =
          bits.and(0x7FFFFFFF)
              .reinterpretAsFloats()
              .add(power.reinterpretAsFloats())
              .reinterpretAsInts()
              .sub(power);
      IntVector magnitude = exponent.sub(HALF_NORMAL).lanewise(LSHR, 13).add(steps).min(0x7C00);
      IntVector half = magnitude.or(bits.lanewise(LSHR, 16).and(0x8000));
      ((ByteVector) half.convertShape(I2S, HALF_SHORTS, 0).reinterpretShape(HALF_BYTES, 0))
          .intoArray(halves, to + 2 * i);
    }
    for (; i < count; i++) {
      LittleEndian.putShort(
          halves, to + 2 * i, Halves.toFloat16(LittleEndian.getFloat(floats, 4 * i)));
    }
  }
}
