package io.augstream.codec.jpeg;

import io.augstream.image.Raster;
import io.augstream.image.Rect;
import io.augstream.kernel.Idct;
import io.augstream.kernel.Lanes;
import io.augstream.kernel.YccKernels;

/**
 * One component's samples within a window of MCUs, each less 128. The window's MCUs lie end to end,
 * row after row, so that a vector of blocks is always full and always lands in one piece.
 */
final class ComponentPlane {
  private final short[] sums = new short[WindowDecoder.RUN + 4 * Raster.SLACK];
  private final byte[] stretched = new byte[WindowDecoder.RUN + 4 * Raster.SLACK];
  private byte[] samples = new byte[0];
  private AxisSampling across = new AxisSampling(1, 8, 1, 1);
  private AxisSampling down = across;
  private boolean smooth;
  private int[] quantizers = new int[0];
  private Rect mcus = Rect.EMPTY;
  private int lineLength;

  /** Where {@link #fetch} left its run. */
  byte[] run = samples;

  int runStart;

  void reserve(ComponentSampling sampling, Rect window) {
    across = sampling.across();
    down = sampling.down();
    smooth = sampling.isSmooth();
    quantizers = sampling.component().quantizers();
    mcus = window;
    lineLength = Math.toIntExact((window.pixels() + Lanes.COUNT) * across.perMcu());
    int length = Math.toIntExact((long) lineLength * down.perMcu() + 4 * Raster.SLACK);
    if (samples.length < length) {
      samples = new byte[length + Math.min(length / 2, 1 << 20)];
    }
  }

  long heldBytes() {
    return samples.length;
  }

  /** How many vectors of blocks a vector's worth of MCUs has. */
  int groups() {
    return across.blocks() * down.blocks();
  }

  /** Where a block's coefficients start, among this component's for one vector of MCUs. */
  int slot(int mcu, int block) {
    int place = mcu * across.blocks() + block % across.blocks();
    int group = block / across.blocks() * across.blocks() + place / Lanes.COUNT;
    return group * Idct.GROUP + Idct.lane(place % Lanes.COUNT, across.points());
  }

  /** Transforms the coefficients of the vector of MCUs that starts at this one of the window's. */
  void transform(Idct idct, short[] coefficients, int from, int firstMcu) {
    for (int group = 0; group < groups(); group++) {
      int line = group / across.blocks() * down.points();
      int x = firstMcu * across.perMcu() + group % across.blocks() * Lanes.COUNT * across.points();
      idct.transform(
          coefficients,
          from + group * Idct.GROUP,
          quantizers,
          across.points(),
          down.points(),
          samples,
          line * lineLength + x,
          lineLength);
    }
  }

  /** Finds, or makes, a sample for each pixel of a run. */
  void fetch(int x, int y, int count) {
    int near = row(y / down.stretch());
    run = stretched;
    runStart = 0;
    if (smooth) {
      int other = y / 2 + (y % 2 == 0 ? -1 : 1);
      int far = down.stretch() == 1 ? near : row(Math.max(0, Math.min(down.length() - 1, other)));
      if (across.stretch() == 2) {
        smoothAcross(near, far, x, count);
      } else {
        for (int i = 0; i < count; i++) {
          stretched[i] =
              (byte) ((3 * samples[near + x + i] + samples[far + x + i] + 1 + y % 2) >> 2);
        }
      }
    } else if (across.stretch() == 1) {
      run = samples;
      runStart = near + x;
    } else {
      repeat(near, x, count);
    }
  }

  private void repeat(int row, int x, int count) {
    int from = row + x / across.stretch();
    for (int i = 0, left = across.stretch() - x % across.stretch(); i < count; i++) {
      stretched[i] = samples[from];
      if (--left == 0) {
        left = across.stretch();
        from++;
      }
    }
  }

  /** libjpeg's triangle filter. Its rounding alternates, and differs where rows are blended too. */
  private void smoothAcross(int near, int far, int x, int count) {
    int first = x / 2;
    int last = (x + count - 1) / 2;
    int length = last - first + 1;
    YccKernels.blendRows(samples, near + first, far + first, sums, 1, length);
    int before = Math.max(mcus.x() * across.perMcu(), first - 1);
    int after = Math.min(across.length() - 1, last + 1);
    sums[0] = (short) (3 * samples[near + before] + samples[far + before]);
    sums[length + 1] = (short) (3 * samples[near + after] + samples[far + after]);
    boolean blended = down.stretch() == 2;
    YccKernels.doubleWidth(
        sums, (short) (blended ? 8 : 4), (short) (blended ? 7 : 8), stretched, length);
    runStart = x % 2;
  }

  /** Where a row of samples would have its first. */
  private int row(int y) {
    int mcuRow = y / down.perMcu();
    return (y - mcuRow * down.perMcu()) * lineLength
        + ((mcuRow - mcus.y()) * mcus.width() - mcus.x()) * across.perMcu();
  }
}
