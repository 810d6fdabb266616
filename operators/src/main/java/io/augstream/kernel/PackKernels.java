package io.augstream.kernel;

import static io.augstream.kernel.Lanes.BYTES;
import static io.augstream.kernel.Lanes.COUNT;
import static io.augstream.kernel.Lanes.EXACT_BYTES;
import static io.augstream.kernel.Lanes.EXACT_INTS;
import static io.augstream.kernel.Lanes.INTS;
import static io.augstream.kernel.Lanes.QUARTER_BYTES;
import static io.augstream.kernel.Lanes.ints;
import static io.augstream.kernel.Lanes.shuffle;
import static jdk.incubator.vector.VectorOperators.I2B;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorShuffle;

/**
 * Moves pixels between ints and bytes. Whole ints are permuted and then shifted, since a byte
 * shuffle across 512 bits is slow on processors without VBMI.
 */
public final class PackKernels {
  private static final VectorShuffle<Integer> WORD = shuffle(i -> 3 * i / 4);
  private static final VectorShuffle<Integer> NEXT_WORD = shuffle(i -> 3 * i / 4 + 1);
  private static final IntVector WORD_SHIFT = ints(i -> 3 * i % 4 * 8);
  private static final IntVector NEXT_WORD_SHIFT = ints(i -> Math.min(24, 32 - 3 * i % 4 * 8));
  private static final VectorShuffle<Integer> PIXEL = shuffle(i -> 4 * i / 3 % COUNT);
  private static final VectorShuffle<Integer> NEXT_PIXEL = shuffle(i -> (4 * i / 3 + 1) % COUNT);
  private static final IntVector PIXEL_SHIFT = ints(i -> i % 3 * 8);
  private static final IntVector NEXT_PIXEL_SHIFT = ints(i -> 24 - i % 3 * 8);
  private static final VectorShuffle<Integer> BACKWARDS = shuffle(i -> COUNT - 1 - i);

  private PackKernels() {}

  /** RGB bytes to pixels. */
  public static void unpack(byte[] rgb, int from, int[] pixels, int to, int count) {
    int vectorised = Math.min(count, (rgb.length - from - 4 * COUNT + 3) / 3);
    int i = 0;
    for (; i < vectorised; i += COUNT) {
      IntVector words = ByteVector.fromArray(BYTES, rgb, from + 3 * i).reinterpretAsInts();
      IntVector low = words.rearrange(WORD).lanewise(LSHR, WORD_SHIFT);
      IntVector high = words.rearrange(NEXT_WORD).lanewise(LSHL, NEXT_WORD_SHIFT);
      EXACT_INTS.cast(low.or(high).and(0xFFFFFF)).intoArray(pixels, to + i);
    }
    for (; i < count; i++) {
      int at = from + 3 * i;
      pixels[to + i] = (rgb[at] & 0xFF) | (rgb[at + 1] & 0xFF) << 8 | (rgb[at + 2] & 0xFF) << 16;
    }
  }

  /** Pixels to RGB bytes. */
  public static void pack(int[] pixels, int from, byte[] rgb, int to, int count) {
    int vectorised = count - 4 * COUNT / 3;
    int i = 0;
    for (; i < vectorised; i += COUNT) {
      IntVector run = IntVector.fromArray(INTS, pixels, from + i);
      IntVector low = run.rearrange(PIXEL).lanewise(LSHR, PIXEL_SHIFT);
      IntVector high = run.rearrange(NEXT_PIXEL).lanewise(LSHL, NEXT_PIXEL_SHIFT);
      EXACT_BYTES.cast(low.or(high).reinterpretAsBytes()).intoArray(rgb, to + 3 * i);
    }
    for (; i < count; i++) {
      int pixel = pixels[from + i];
      rgb[to + 3 * i] = (byte) pixel;
      rgb[to + 3 * i + 1] = (byte) (pixel >> 8);
      rgb[to + 3 * i + 2] = (byte) (pixel >> 16);
    }
  }

  /** One channel of the pixels to bytes. */
  public static void plane(int[] pixels, int from, int channel, byte[] plane, int to, int count) {
    int shift = 8 * channel;
    int vectorised = count - QUARTER_BYTES.length() + 1;
    int i = 0;
    for (; i < vectorised; i += COUNT) {
      IntVector levels = IntVector.fromArray(INTS, pixels, from + i).lanewise(LSHR, shift);
      ((ByteVector) levels.convertShape(I2B, QUARTER_BYTES, 0)).intoArray(plane, to + i);
    }
    for (; i < count; i++) {
      plane[to + i] = (byte) (pixels[from + i] >> shift);
    }
  }

  /** Pixels to four bytes each, where two neighbours can be read at once. Overruns both arrays. */
  public static void spill(int[] pixels, int from, byte[] bytes, int to, int count) {
    for (int i = 0; i < count; i += COUNT) {
      EXACT_BYTES
          .cast(IntVector.fromArray(INTS, pixels, from + i).reinterpretAsBytes())
          .intoArray(bytes, to + 4 * i);
    }
  }

  /** Copies a run of pixels backwards. Stays within both runs. */
  public static void reverse(int[] source, int from, int[] target, int to, int count) {
    int last = from + count - COUNT;
    int i = 0;
    for (; i <= count - COUNT; i += COUNT) {
      EXACT_INTS
          .cast(IntVector.fromArray(INTS, source, last - i).rearrange(BACKWARDS))
          .intoArray(target, to + i);
    }
    for (; i < count; i++) {
      target[to + i] = source[from + count - 1 - i];
    }
  }
}
