package io.augstream.kernel;

import static io.augstream.kernel.Lanes.COUNT;
import static io.augstream.kernel.Lanes.EVEN;
import static io.augstream.kernel.Lanes.INTS;
import static jdk.incubator.vector.VectorOperators.ADD;
import static jdk.incubator.vector.VectorOperators.LSHR;

import java.util.Objects;
import jdk.incubator.vector.IntVector;

/** Tone curves, in place, and the measurements that decide color changes. */
public final class ColorKernels {
  private ColorKernels() {}

  /**
   * Looks each channel up in its 256 entries, which are shifted into place. Gathers are slower, and
   * masking by a length spares the range checks.
   */
  public static void curve(int[] pixels, int from, int count, int[] red, int[] green, int[] blue) {
    for (int i = from; i < from + count; i++) {
      int pixel = pixels[i];
      pixels[i] =
          red[pixel & (red.length - 1)]
              | green[(pixel >> 8) & (green.length - 1)]
              | blue[(pixel >> 16) & (blue.length - 1)];
    }
  }

  /** Adds each channel's total to {@code sums}. */
  public static void sum(int[] pixels, int from, int count, long[] sums) {
    int vectorized = count - count % COUNT;
    for (int done = 0; done < vectorized; done += 256 * COUNT) {
      sumBody(pixels, from + done, Math.min(256 * COUNT, vectorized - done), sums);
    }
    for (int i = from + vectorized; i < from + count; i++) {
      sums[0] += pixels[i] & 0xFF;
      sums[1] += (pixels[i] >> 8) & 0xFF;
      sums[2] += pixels[i] >> 16;
    }
  }

  /** Takes at most 256 vectors, so that red's total can't spill into blue's. */
  private static void sumBody(int[] pixels, int from, int count, long[] sums) {
    IntVector redAndBlue = IntVector.zero(INTS);
    IntVector green = IntVector.zero(INTS);
    for (int i = from; i < from + count; i += COUNT) {
      IntVector run = IntVector.fromArray(INTS, pixels, i);
      redAndBlue = redAndBlue.add(run.and(EVEN));
      green = green.add(run.and(0xFF00));
    }
    sums[0] += redAndBlue.and(0xFFFF).reduceLanes(ADD);
    sums[1] += green.reduceLanes(ADD) >> 8;
    sums[2] += redAndBlue.lanewise(LSHR, 16).reduceLanes(ADD);
  }

  /** Adds to 256 counts for red, then green's, then blue's. */
  public static void histogram(int[] pixels, int from, int count, int[] counts) {
    Objects.checkIndex(767, counts.length);
    for (int i = from; i < from + count; i++) {
      int pixel = pixels[i];
      counts[pixel & 0xFF]++;
      counts[256 + ((pixel >> 8) & 0xFF)]++;
      counts[512 + ((pixel >> 16) & 0xFF)]++;
    }
  }
}
