package io.augstream.engine.fused;

import io.augstream.image.Raster;
import io.augstream.image.Rect;
import io.augstream.sample.Output;
import java.nio.ByteBuffer;

/** Makes the rows of one window on demand, pulling what it needs from the stage before it. */
abstract class Stage {
  /** A strip of this many pixels fills a third of the level 1 cache. */
  private static final int STRIP_PIXELS = 4096;

  final Rect window;
  final Scratch scratch;

  private int[] kept = new int[0];
  private int keptTop;
  private int keptBottom;

  Stage(Rect window, Scratch scratch) {
    this.window = window;
    this.scratch = scratch;
  }

  /**
   * Writes up to {@link #stripRows} rows of the window with no gap between them, and perhaps
   * overwrites the slack after them.
   *
   * @param top a row of the canvas
   */
  abstract void fill(int top, int rows, int[] target, int to);

  /** How many rows to ask for at once. */
  final int stripRows() {
    return Math.min(window.height(), Math.max(8, STRIP_PIXELS / window.width()));
  }

  /**
   * Any number of rows, to read until the next call. Those shared with the last call are reused.
   */
  Raster rows(int top, int rows) {
    int width = window.width();
    int[] before = kept;
    if (kept.length < (long) rows * width + Raster.SLACK) {
      kept = scratch.ints(Math.min(window.height(), rows + rows / 8 + 2L) * width);
    }
    int reused = top >= keptTop ? Math.max(0, Math.min(rows, keptBottom - top)) : 0;
    if (reused > 0) {
      System.arraycopy(before, (top - keptTop) * width, kept, 0, reused * width);
    }
    for (int row = reused; row < rows; row += stripRows()) {
      fill(top + row, Math.min(stripRows(), rows - row), kept, row * width);
    }
    keptTop = top;
    keptBottom = top + rows;
    return new Raster(kept, 0, width, new Rect(window.x(), top, width, rows));
  }

  /** The whole window as RGB bytes: in the spare array, unless it is held that way already. */
  byte[] asRgb(byte[] spare) {
    StripWriter.write(this, Output.RGB, ByteBuffer.wrap(spare));
    return spare;
  }

  /** The whole window at once. */
  final Raster whole() {
    return rows(window.y(), window.height());
  }
}
