package io.augstream.kernel;

import static io.augstream.kernel.Lanes.COUNT;
import static io.augstream.kernel.Lanes.INTS;
import static io.augstream.kernel.Lanes.SHORTS;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;

import io.augstream.primitive.FixedPoint;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorShuffle;

/**
 * The horizontal half of a resize. Output pixels are grouped into blocks whose first taps fit one
 * vector of input, so a load and a permutation stand in for a gather. The arithmetic is that of
 * {@link Taps}.
 */
public final class ColumnTaps {
  private final List<VectorShuffle<Integer>> shuffles = new ArrayList<>();
  private final int[] lanes = new int[COUNT];
  private int[] weights = new int[0];

  /** For each block: its first input, its first output and its number of taps. */
  private int[] blocks = new int[0];

  private int blockCount;
  private int lane;
  private int outputs;
  private int stride;
  private int bits;

  /** Starts a new filter, whose pixels read at most {@code taps} inputs each. */
  public void begin(int taps, boolean signed) {
    shuffles.clear();
    blockCount = 0;
    outputs = 0;
    stride = taps * COUNT;
    bits = FixedPoint.tapBits(signed);
  }

  /** Adds the next output pixel. Each starts no earlier on the input than the one before. */
  public void add(int first, double[] exact, int taps) {
    if (blockCount == 0 || lane == COUNT || first - blocks[3 * blockCount - 3] >= COUNT) {
      openBlock(first);
    }
    int block = blockCount - 1;
    FixedPoint.quantize(exact, taps, bits, weights, block * stride + lane, COUNT);
    lanes[lane++] = first - blocks[3 * block];
    blocks[3 * block + 2] = Math.max(blocks[3 * block + 2], taps);
    outputs++;
  }

  /** Ends the filter. */
  public void end() {
    if (blockCount > 0) {
      shuffles.add(VectorShuffle.fromArray(INTS, lanes, 0));
    }
  }

  private void openBlock(int first) {
    end();
    if (blocks.length < 3 * blockCount + 3) {
      blocks = Arrays.copyOf(blocks, 6 * blockCount + 3);
    }
    if (weights.length < (blockCount + 1) * stride) {
      weights = Arrays.copyOf(weights, (2 * blockCount + 1) * stride);
    }
    Arrays.fill(weights, blockCount * stride, (blockCount + 1) * stride, 0);
    blocks[3 * blockCount] = first;
    blocks[3 * blockCount + 1] = outputs;
    blocks[3 * blockCount + 2] = 0;
    blockCount++;
    lane = 0;
  }

  /**
   * Filters some rows. Each row on either side needs a vector and the taps' width to spare after
   * its end.
   */
  public void apply(int[] source, int sourceStride, int[] target, int targetStride, int rows) {
    int shift = bits;
    for (int block = 0; block < blockCount; block++) {
      column(
          source,
          blocks[3 * block],
          sourceStride,
          shuffles.get(block),
          weights,
          block * stride,
          blocks[3 * block + 2],
          shift,
          target,
          blocks[3 * block + 1],
          targetStride,
          rows);
    }
  }

  private static void column(
      int[] source,
      int from,
      int sourceStride,
      VectorShuffle<Integer> spread,
      int[] weights,
      int firstWeight,
      int taps,
      int shift,
      int[] target,
      int to,
      int targetStride,
      int rows) {
    ShortVector bias = IntVector.broadcast(INTS, Taps.bias(shift)).reinterpretAsShorts();
    ShortVector floor = ShortVector.broadcast(SHORTS, Taps.floor(shift));
    for (int row = 0; row < rows; row++) {
      ShortVector even = bias;
      ShortVector odd = bias;
      for (int tap = 0; tap < taps; tap++) {
        ShortVector run =
            IntVector.fromArray(INTS, source, from + row * sourceStride + tap)
                .rearrange(spread)
                .reinterpretAsShorts();
        ShortVector weight =
            IntVector.fromArray(INTS, weights, firstWeight + tap * COUNT).reinterpretAsShorts();
        even = even.add(run.and(Taps.LOW_BYTE).mul(weight));
        odd = odd.add(run.lanewise(LSHR, 8).mul(weight));
      }
      even = even.lanewise(LSHR, shift).sub(floor).max(Taps.ZERO).min(Taps.LOW_BYTE);
      odd = odd.lanewise(LSHR, shift).sub(floor).max(Taps.ZERO).min(Taps.LOW_BYTE);
      even.or(odd.lanewise(LSHL, 8)).reinterpretAsInts().intoArray(target, to + row * targetStride);
    }
  }
}
