package io.augstream.kernel;

import static io.augstream.kernel.Lanes.BYTES;
import static io.augstream.kernel.Lanes.COUNT;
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
import jdk.incubator.vector.VectorSpecies;

/**
 * Moves pixels between ints and bytes. Whole ints are permuted and then shifted, since a byte
 * shuffle across 512 bits is slow on processors without VBMI. JDK 17 checks a shuffle again after
 * every store, so loops do several vectors' permutations before they store any.
 */
public final class PackKernels {
  private static final VectorShuffle<Integer> WORD = shuffle(i -> 3 * i / 4);
  private static final IntVector WORD_SHIFT = ints(i -> 3 * i % 4 * 8);
  private static final IntVector NEXT_WORD_SHIFT = ints(i -> Math.min(24, 32 - 3 * i % 4 * 8));
  private static final VectorShuffle<Integer> PIXEL = shuffle(i -> 4 * i / 3 % COUNT);
  private static final IntVector PIXEL_SHIFT = ints(i -> i % 3 * 8);
  private static final IntVector NEXT_PIXEL_SHIFT = ints(i -> 24 - i % 3 * 8);
  private static final VectorShuffle<Integer> BACKWARDS = shuffle(i -> COUNT - 1 - i);

  /** No wider than 256 bits, where every processor has a quick byte shuffle. */
  private static final VectorSpecies<Byte> TRIPLES = COUNT < 8 ? BYTES : ByteVector.SPECIES_256;

  private static final VectorShuffle<Byte> TRIPLES_BACKWARDS =
      VectorShuffle.fromOp(TRIPLES, i -> Math.max(0, TRIPLES.length() - 3 - i / 3 * 3 + i % 3));

  private PackKernels() {}

  /** RGB bytes to pixels. */
  public static void unpack(byte[] rgb, int from, int[] pixels, int to, int count) {
    int vectorized = Math.min(count, (rgb.length - from - 7 * COUNT - 1) / 3);
    int i = 0;
    for (; i < vectorized; i += 2 * COUNT) {
      int at = from + 3 * i;
      IntVector low = ByteVector.fromArray(BYTES, rgb, at).reinterpretAsInts().rearrange(WORD);
      IntVector high = ByteVector.fromArray(BYTES, rgb, at + 4).reinterpretAsInts().rearrange(WORD);
      IntVector first =
          low.lanewise(LSHR, WORD_SHIFT).or(high.lanewise(LSHL, NEXT_WORD_SHIFT)).and(0xFFFFFF);
      low = ByteVector.fromArray(BYTES, rgb, at + 3 * COUNT).reinterpretAsInts().rearrange(WORD);
      high =
          ByteVector.fromArray(BYTES, rgb, at + 3 * COUNT + 4).reinterpretAsInts().rearrange(WORD);
      IntVector second =
          low.lanewise(LSHR, WORD_SHIFT).or(high.lanewise(LSHL, NEXT_WORD_SHIFT)).and(0xFFFFFF);
      first.intoArray(pixels, to + i);
      second.intoArray(pixels, to + i + COUNT);
    }
    for (; i < count; i++) {
      int at = from + 3 * i;
      pixels[to + i] = (rgb[at] & 0xFF) | (rgb[at + 1] & 0xFF) << 8 | (rgb[at + 2] & 0xFF) << 16;
    }
  }

  /** Pixels to RGB bytes. */
  public static void pack(int[] pixels, int from, byte[] rgb, int to, int count) {
    int vectorized = count - 7 * COUNT / 3;
    int i = 0;
    for (; i < vectorized; i += 2 * COUNT) {
      IntVector low = IntVector.fromArray(INTS, pixels, from + i).rearrange(PIXEL);
      IntVector high = IntVector.fromArray(INTS, pixels, from + i + 1).rearrange(PIXEL);
      IntVector first = low.lanewise(LSHR, PIXEL_SHIFT).or(high.lanewise(LSHL, NEXT_PIXEL_SHIFT));
      low = IntVector.fromArray(INTS, pixels, from + i + COUNT).rearrange(PIXEL);
      high = IntVector.fromArray(INTS, pixels, from + i + COUNT + 1).rearrange(PIXEL);
      IntVector second = low.lanewise(LSHR, PIXEL_SHIFT).or(high.lanewise(LSHL, NEXT_PIXEL_SHIFT));
      first.reinterpretAsBytes().intoArray(rgb, to + 3 * i);
      second.reinterpretAsBytes().intoArray(rgb, to + 3 * (i + COUNT));
    }
    for (; i < count; i++) {
      int pixel = pixels[from + i];
      rgb[to + 3 * i] = (byte) pixel;
      rgb[to + 3 * i + 1] = (byte) (pixel >> 8);
      rgb[to + 3 * i + 2] = (byte) (pixel >> 16);
    }
  }

  /** Pixels to a run of bytes for each channel; the runs start {@code spacing} apart. */
  public static void planes(int[] pixels, byte[] planes, int to, int spacing, int count) {
    int vectorized = count - QUARTER_BYTES.length() + 1;
    int i = 0;
    for (; i < vectorized; i += COUNT) {
      IntVector run = IntVector.fromArray(INTS, pixels, i);
      ((ByteVector) run.convertShape(I2B, QUARTER_BYTES, 0)).intoArray(planes, to + i);
      ((ByteVector) run.lanewise(LSHR, 8).convertShape(I2B, QUARTER_BYTES, 0))
          .intoArray(planes, to + spacing + i);
      ((ByteVector) run.lanewise(LSHR, 16).convertShape(I2B, QUARTER_BYTES, 0))
          .intoArray(planes, to + 2 * spacing + i);
    }
    for (; i < count; i++) {
      planes[to + i] = (byte) pixels[i];
      planes[to + spacing + i] = (byte) (pixels[i] >> 8);
      planes[to + 2 * spacing + i] = (byte) (pixels[i] >> 16);
    }
  }

  /**
   * Copies four neighboring columns to four rows, so that each of the source's cache lines is
   * fetched a quarter as often.
   *
   * @param spacing from each target row to the next
   */
  public static void transposeFour(
      int[] source, int from, int stride, int[] target, int to, int spacing, int count) {
    for (int i = to; i < to + count; i++, from += stride) {
      target[i + 3 * spacing] = source[from + 3];
      target[i] = source[from];
      target[i + spacing] = source[from + 1];
      target[i + 2 * spacing] = source[from + 2];
    }
  }

  /** Pixels to four bytes each, where two neighbors can be read at once. Overruns both arrays. */
  public static void spill(int[] pixels, int from, byte[] bytes, int to, int count) {
    for (int i = 0; i < count; i += COUNT) {
      IntVector.fromArray(INTS, pixels, from + i).reinterpretAsBytes().intoArray(bytes, to + 4 * i);
    }
  }

  /** Copies rows of RGB pixels, each backwards, to the target with no gaps. */
  public static void mirrorRgb(
      byte[] source, int from, int stride, byte[] target, int to, int width, int rows) {
    int step = TRIPLES.length() / 3 * 3;
    int length = 3 * width;
    for (int end = to + length * rows; to < end; to += length, from += stride) {
      int last = from + length - TRIPLES.length();
      int room = Math.min(last, end - to - TRIPLES.length());
      int vectorized = Math.min(length, room - 3 * step);
      int i = 0;
      for (; i < vectorized; i += 4 * step) {
        ByteVector a = ByteVector.fromArray(TRIPLES, source, last - i).rearrange(TRIPLES_BACKWARDS);
        ByteVector b =
            ByteVector.fromArray(TRIPLES, source, last - i - step).rearrange(TRIPLES_BACKWARDS);
        ByteVector c =
            ByteVector.fromArray(TRIPLES, source, last - i - 2 * step).rearrange(TRIPLES_BACKWARDS);
        ByteVector d =
            ByteVector.fromArray(TRIPLES, source, last - i - 3 * step).rearrange(TRIPLES_BACKWARDS);
        a.intoArray(target, to + i);
        b.intoArray(target, to + i + step);
        c.intoArray(target, to + i + 2 * step);
        d.intoArray(target, to + i + 3 * step);
      }
      for (; i < length; i += 3) {
        int at = from + length - 3 - i;
        target[to + i] = source[at];
        target[to + i + 1] = source[at + 1];
        target[to + i + 2] = source[at + 2];
      }
    }
  }

  /** Copies a run of pixels backwards. Stays within both runs. */
  public static void reverse(int[] source, int from, int[] target, int to, int count) {
    int last = from + count - COUNT;
    int i = 0;
    for (; i <= count - COUNT; i += COUNT) {
      IntVector.fromArray(INTS, source, last - i).rearrange(BACKWARDS).intoArray(target, to + i);
    }
    for (; i < count; i++) {
      target[to + i] = source[from + count - 1 - i];
    }
  }
}
