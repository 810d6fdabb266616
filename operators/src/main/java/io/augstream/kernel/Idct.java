package io.augstream.kernel;

import static io.augstream.kernel.Lanes.BYTE;
import static io.augstream.kernel.Lanes.COUNT;
import static io.augstream.kernel.Lanes.HALF_SHORTS;
import static io.augstream.kernel.Lanes.INTS;
import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.S2I;

import io.augstream.image.LittleEndian;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.ShortVector;

/**
 * The inverse DCT of a vector of blocks at once, one block to a lane, so that nothing is shuffled.
 * Eight points are the Loeffler, Ligtenberg and Moschytz flow graph with libjpeg's 13-bit constants
 * and rounding. Fewer points transform only the lowest frequencies, which reduces the picture.
 */
public final class Idct {
  /** The coefficients of a vector of blocks: all the blocks' first, then all their second. */
  public static final int GROUP = 64 * COUNT;

  private static final int ROW = 8 * COUNT;
  private static final int CONSTANT_BITS = 13;

  /** The first pass keeps two bits of fraction; the second drops them, and divides by eight. */
  private static final int FIRST_SHIFT = CONSTANT_BITS - 2;

  private static final int SECOND_SHIFT = CONSTANT_BITS + 2 + 3;

  /** The zigzag position of each frequency, row by row. */
  private static final int[] ZIGZAG = zigzag();

  private final int[] work = new int[GROUP];
  private final int[] words = new int[2 * ROW];

  /** Which lane a block must be in, so that the samples come out in the blocks' order. */
  public static int lane(int block, int width) {
    return width < 8 ? block : 2 * block % COUNT + 2 * block / COUNT;
  }

  /**
   * Writes the blocks side by side, each {@code width} by {@code height} samples, less 128.
   *
   * @param coefficients in zigzag order, as are the quantizers
   */
  public void transform(
      short[] coefficients,
      int from,
      int[] quantizers,
      int width,
      int height,
      byte[] samples,
      int to,
      int stride) {
    dequantize(coefficients, from, quantizers, width, height);
    pass(height, ROW, COUNT, width, FIRST_SHIFT);
    pass(width, COUNT, ROW, height, SECOND_SHIFT);
    pack(0, height);
    if (width == 8) {
      pack(4, height);
      writeEights(samples, to, stride, height);
    } else {
      writeFew(samples, to, stride, width, height);
    }
  }

  private void dequantize(short[] coefficients, int from, int[] quantizers, int width, int height) {
    for (int v = 0; v < height; v++) {
      for (int place = 8 * v; place < 8 * v + width; place++) {
        int k = ZIGZAG[place];
        ((IntVector)
                ShortVector.fromArray(HALF_SHORTS, coefficients, from + k * COUNT)
                    .convertShape(S2I, INTS, 0))
            .mul(quantizers[k])
            .intoArray(work, place * COUNT);
      }
    }
  }

  /** Transforms some lines in place, whose points lie {@code step} apart. */
  private void pass(int points, int step, int next, int lines, int shift) {
    switch (points) {
      case 8 -> {
        oddOfEight(work, step, next, lines);
        eight(work, step, next, lines, shift);
      }
      case 4 -> four(work, step, next, lines, shift);
      default -> two(work, step, next, lines, shift, points - 1);
    }
  }

  /** The odd frequencies' share of the first four points, left in those frequencies' places. */
  private static void oddOfEight(int[] work, int step, int next, int lines) {
    for (int at = 0; at < lines * next; at += next) {
      IntVector f1 = IntVector.fromArray(INTS, work, at + step);
      IntVector f3 = IntVector.fromArray(INTS, work, at + 3 * step);
      IntVector f5 = IntVector.fromArray(INTS, work, at + 5 * step);
      IntVector f7 = IntVector.fromArray(INTS, work, at + 7 * step);
      IntVector sum73 = f7.add(f3);
      IntVector sum51 = f5.add(f1);
      IntVector shared = sum73.add(sum51).mul(9633);
      IntVector with73 = sum73.mul(-16069).add(shared);
      IntVector with51 = sum51.mul(-3196).add(shared);
      IntVector with71 = f7.add(f1).mul(-7373);
      IntVector with53 = f5.add(f3).mul(-20995);
      f1.mul(12299).add(with71).add(with51).intoArray(work, at + step);
      f3.mul(25172).add(with53).add(with73).intoArray(work, at + 3 * step);
      f5.mul(16819).add(with53).add(with51).intoArray(work, at + 5 * step);
      f7.mul(2446).add(with71).add(with73).intoArray(work, at + 7 * step);
    }
  }

  private static void eight(int[] work, int step, int next, int lines, int shift) {
    int half = 1 << (shift - 1);
    for (int at = 0; at < lines * next; at += next) {
      IntVector odd0 = IntVector.fromArray(INTS, work, at + step);
      IntVector odd1 = IntVector.fromArray(INTS, work, at + 3 * step);
      IntVector odd2 = IntVector.fromArray(INTS, work, at + 5 * step);
      IntVector odd3 = IntVector.fromArray(INTS, work, at + 7 * step);
      IntVector f0 = IntVector.fromArray(INTS, work, at).lanewise(LSHL, CONSTANT_BITS).add(half);
      IntVector f4 = IntVector.fromArray(INTS, work, at + 4 * step).lanewise(LSHL, CONSTANT_BITS);
      IntVector f2 = IntVector.fromArray(INTS, work, at + 2 * step);
      IntVector f6 = IntVector.fromArray(INTS, work, at + 6 * step);
      IntVector turned = f2.add(f6).mul(4433);
      IntVector outer = f2.mul(6270).add(turned);
      IntVector inner = f6.mul(-15137).add(turned);
      IntVector sum = f0.add(f4);
      IntVector difference = f0.sub(f4);
      IntVector even0 = sum.add(outer);
      IntVector even1 = difference.add(inner);
      IntVector even2 = difference.sub(inner);
      IntVector even3 = sum.sub(outer);

      even0.add(odd0).lanewise(ASHR, shift).intoArray(work, at);
      even1.add(odd1).lanewise(ASHR, shift).intoArray(work, at + step);
      even2.add(odd2).lanewise(ASHR, shift).intoArray(work, at + 2 * step);
      even3.add(odd3).lanewise(ASHR, shift).intoArray(work, at + 3 * step);
      even3.sub(odd3).lanewise(ASHR, shift).intoArray(work, at + 4 * step);
      even2.sub(odd2).lanewise(ASHR, shift).intoArray(work, at + 5 * step);
      even1.sub(odd1).lanewise(ASHR, shift).intoArray(work, at + 6 * step);
      even0.sub(odd0).lanewise(ASHR, shift).intoArray(work, at + 7 * step);
    }
  }

  private static void four(int[] work, int step, int next, int lines, int shift) {
    int half = 1 << (shift - 1);
    for (int at = 0; at < lines * next; at += next) {
      IntVector f0 = IntVector.fromArray(INTS, work, at).lanewise(LSHL, CONSTANT_BITS).add(half);
      IntVector f1 = IntVector.fromArray(INTS, work, at + step);
      IntVector f2 = IntVector.fromArray(INTS, work, at + 2 * step).lanewise(LSHL, CONSTANT_BITS);
      IntVector f3 = IntVector.fromArray(INTS, work, at + 3 * step);
      IntVector outer = f1.mul(10703).add(f3.mul(4433));
      IntVector inner = f1.mul(4433).sub(f3.mul(10703));
      IntVector sum = f0.add(f2);
      IntVector difference = f0.sub(f2);
      sum.add(outer).lanewise(ASHR, shift).intoArray(work, at);
      difference.add(inner).lanewise(ASHR, shift).intoArray(work, at + step);
      difference.sub(inner).lanewise(ASHR, shift).intoArray(work, at + 2 * step);
      sum.sub(outer).lanewise(ASHR, shift).intoArray(work, at + 3 * step);
    }
  }

  /** Two points, or with a {@code slope} of 0 one. */
  private static void two(int[] work, int step, int next, int lines, int shift, int slope) {
    int half = 1 << (shift - 1);
    for (int at = 0; at < lines * next; at += next) {
      IntVector f0 = IntVector.fromArray(INTS, work, at).lanewise(LSHL, CONSTANT_BITS).add(half);
      IntVector f1 = IntVector.fromArray(INTS, work, at + step).mul(slope << CONSTANT_BITS);
      f0.add(f1).lanewise(ASHR, shift).intoArray(work, at);
      f0.sub(f1).lanewise(ASHR, shift).intoArray(work, at + step);
    }
  }

  /** Clips four columns from this one on, and packs each row of them into an int. */
  private void pack(int column, int height) {
    for (int y = 0; y < height; y++) {
      int at = y * ROW + column * COUNT;
      IntVector a = IntVector.fromArray(INTS, work, at).max(-128).min(127).and(BYTE);
      IntVector b = IntVector.fromArray(INTS, work, at + COUNT).max(-128).min(127).and(BYTE);
      IntVector c = IntVector.fromArray(INTS, work, at + 2 * COUNT).max(-128).min(127).and(BYTE);
      IntVector d = IntVector.fromArray(INTS, work, at + 3 * COUNT).max(-128).min(127);
      a.or(b.lanewise(LSHL, 8))
          .or(c.lanewise(LSHL, 16))
          .or(d.lanewise(LSHL, 24))
          .intoArray(words, (2 * column + y) * COUNT);
    }
  }

  private void writeEights(byte[] samples, int to, int stride, int height) {
    for (int y = 0; y < height; y++) {
      LongVector left = IntVector.fromArray(INTS, words, y * COUNT).reinterpretAsLongs();
      LongVector right = IntVector.fromArray(INTS, words, ROW + y * COUNT).reinterpretAsLongs();
      left.and(0xFFFFFFFFL)
          .or(right.lanewise(LSHL, 32))
          .reinterpretAsBytes()
          .intoArray(samples, to + y * stride);
      left.lanewise(LSHR, 32)
          .or(right.and(0xFFFFFFFF00000000L))
          .reinterpretAsBytes()
          .intoArray(samples, to + y * stride + 4 * COUNT);
    }
  }

  /** May overwrite one byte after the blocks, as the next blocks will. */
  private void writeFew(byte[] samples, int to, int stride, int width, int height) {
    for (int y = 0; y < height; y++) {
      if (width == 4) {
        PackKernels.spill(words, y * COUNT, samples, to + y * stride, COUNT);
      } else {
        for (int block = 0; block < COUNT; block++) {
          LittleEndian.putShort(
              samples, to + y * stride + block * width, (short) words[y * COUNT + block]);
        }
      }
    }
  }

  private static int[] zigzag() {
    int[] positions = new int[64];
    int next = 0;
    for (int diagonal = 0; diagonal < 15; diagonal++) {
      for (int i = Math.max(0, diagonal - 7); i <= Math.min(7, diagonal); i++) {
        int row = diagonal % 2 == 0 ? diagonal - i : i;
        positions[8 * row + diagonal - row] = next++;
      }
    }
    return positions;
  }
}
