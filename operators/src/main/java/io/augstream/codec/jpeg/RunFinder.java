package io.augstream.codec.jpeg;

import io.augstream.image.Bytes;
import io.augstream.image.Rect;
import io.augstream.sample.DecodeRoute;
import org.jspecify.annotations.Nullable;

/**
 * Splits a window's MCUs into {@link RunSink}, for a decoder that takes them all at once. It owns
 * its buffers, so each thread needs its own.
 */
public final class RunFinder {
  /** Runs found by walking are about as long as those of an index. */
  private static final int RUN_BITS = 8 * SeekIndex.SCAN_BYTES_PER_ENTRY;

  private final RunSink runs;
  private McuReader reader = new McuReader();

  public RunFinder(RunSink runs) {
    this.runs = runs;
  }

  /**
   * Takes the runs from an index without reading a code. They lie within the scan, but the index
   * may be forged. If each holds its MCUs and meets the one that it is joined to, they give {@link
   * WindowDecoder}'s pixels.
   *
   * @return false if the index is seen to be wrong, which {@link #walk} then deals with
   * @throws BadSampleException if the file is far too short for its size
   */
  public boolean list(BaselineJpeg jpeg, Bytes seekIndex, Rect mcus) {
    SeekIndex index = SeekIndex.read(seekIndex, jpeg);
    if (index == null) {
      return false;
    }
    reader.scan.load(jpeg);
    runs.begin(reader.scan.bytes);
    int reached = 0;
    for (int row = 0; row < mcus.height() && reached >= 0; row++) {
      reached = listRow(jpeg, index, mcus, row, reached);
    }
    return reached >= 0;
  }

  /**
   * Finds the runs by reading the same codes as {@link WindowDecoder#decode}, so that they are
   * sound, and the route or the rejection is the same.
   *
   * @throws BadSampleException if the file is cut short or damaged
   */
  public DecodeRoute walk(BaselineJpeg jpeg, @Nullable Bytes seekIndex, Rect mcus) {
    reader.scan.load(jpeg);
    return reader.follow(
        jpeg,
        seekIndex,
        index -> {
          runs.begin(reader.scan.bytes);
          for (int row = 0; row < mcus.height(); row++) {
            walkRow(index, leftmost(jpeg, mcus, row), row, mcus.width());
          }
        });
  }

  /** Lets go of the memory that an unusually large file has left here. */
  public void trim() {
    if (reader.scan.isBloated()) {
      reader = new McuReader();
      runs.begin(reader.scan.bytes);
    }
  }

  /** Returns the last run's end, or -1 for entries that are out of order or outside the scan. */
  private int listRow(BaselineJpeg jpeg, SeekIndex index, Rect mcus, int row, int reached) {
    Scan scan = reader.scan;
    int left = leftmost(jpeg, mcus, row);
    int right = left + mcus.width();
    int entry = index.entryOf(left);
    int mcu = index.mcu(entry);
    int interval = mcu / jpeg.intervalLength();
    int start = index.position(entry);
    long predictors = index.predictors(entry);
    while (scan.has(interval) && start >= Math.max(reached, scan.start(interval))) {
      int restart = Math.min(jpeg.mcus(), (interval + 1) * jpeg.intervalLength());
      int nextEntry = index.mcu(entry + 1);
      boolean atEntry = nextEntry < restart;
      int next = Math.min(nextEntry, restart);
      reached = atEntry ? index.position(entry + 1) : scan.end(interval);
      if (reached < start || reached > scan.end(interval)) {
        break;
      }
      int to = Math.min(next, right) - left;
      runs.add(start, reached, predictors, row, mcu - left, to, atEntry && next < right);
      if (next >= right) {
        return reached;
      }
      mcu = next;
      start = reached; // a restart interval starts where the last one ends
      entry += next == nextEntry ? 1 : 0;
      interval += atEntry ? 0 : 1;
      predictors = atEntry ? index.predictors(entry) : 0;
    }
    return -1;
  }

  private void walkRow(@Nullable SeekIndex index, int left, int row, int width) {
    reader.seek(left, index);
    for (int column = 0; column < width; ) {
      reader.restartIfDue();
      int from = column;
      int start = reader.position();
      long predictors = reader.predictors();
      do {
        reader.skipTo(left + ++column);
      } while (column < width && reader.position() - start < RUN_BITS && !reader.isRestartDue());
      runs.add(start, reader.position(), predictors, row, from, column, false);
    }
  }

  private static int leftmost(BaselineJpeg jpeg, Rect mcus, int row) {
    return (mcus.y() + row) * jpeg.columns + mcus.x();
  }
}
