package io.augstream.engine.fused;

import io.augstream.image.Raster;
import io.augstream.image.Rect;
import io.augstream.kernel.ColumnTaps;
import io.augstream.kernel.Lanes;
import io.augstream.plan.ResizePass;
import io.augstream.plan.Span;
import io.augstream.primitive.Sampling;

/** Filters down the columns, which is cheap and leaves fewer rows, and then along the rows. */
final class ResizeStage extends Stage {
  /** The most input to ask for at once, unless a single output row needs more. */
  private static final int INPUT_PIXELS = 1 << 17;

  private final Stage input;
  private final ResizePass.Axis down;
  private final ColumnTaps columns;
  private final double[] weights;
  private final boolean signed;
  private final int[] tall;
  private final int[] done;
  private final int tallStride;
  private final int doneStride;
  private final int rowsAtOnce;

  ResizeStage(Stage input, ResizePass pass, Rect window) {
    super(window, input.scratch);
    this.input = input;
    ResizePass.Axis across = pass.across();
    down = pass.down();
    signed = across.sampling() == Sampling.BICUBIC;
    weights = new double[Math.max(across.taps(), down.taps())];
    columns = scratch.columnTaps();
    columns.begin(across.taps(), signed);
    for (int x = window.x(); x < window.right(); x++) {
      columns.add(across.first(x) - input.window.x(), weights, across.weights(x, weights));
    }
    columns.end();
    tallStride = input.window.width() + across.taps() + Lanes.COUNT;
    doneStride = window.width() + Lanes.COUNT;
    tall = scratch.ints((long) tallStride * stripRows());
    done = scratch.ints((long) doneStride * stripRows());
    rowsAtOnce = (int) Math.max(1, INPUT_PIXELS / (down.step() * input.window.width()));
  }

  @Override
  void fill(int top, int rows, int[] target, int to) {
    for (int row = 0; row < rows; row += Math.min(rows, rowsAtOnce)) {
      filterDown(top + row, Math.min(rowsAtOnce, rows - row), row * tallStride);
    }
    columns.apply(tall, tallStride, done, doneStride, rows);
    int width = window.width();
    for (int row = 0; row < rows; row++) {
      System.arraycopy(done, row * doneStride, target, to + row * width, width);
    }
  }

  private void filterDown(int top, int rows, int to) {
    Span needed = down.reads(top, top + rows);
    Raster source = input.rows(needed.start(), needed.end() - needed.start());
    for (int y = top; y < top + rows; y++, to += tallStride) {
      scratch.taps.set(weights, down.weights(y, weights), signed, source.stride());
      scratch.taps.apply(
          source.pixels(), source.row(down.first(y)), tall, to, input.window.width());
    }
  }
}
