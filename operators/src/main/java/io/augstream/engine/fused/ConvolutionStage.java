package io.augstream.engine.fused;

import io.augstream.image.Raster;
import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.kernel.SquareTaps;
import io.augstream.primitive.Convolution;

/** A square filter on a padded input. */
final class ConvolutionStage extends Stage {
  private final Stage input;
  private final Convolution filter;
  private final Size canvas;
  private final SquareTaps taps;

  ConvolutionStage(Stage input, Convolution filter, Size canvas, Rect window) {
    super(window, input.scratch);
    this.input = input;
    this.filter = filter;
    this.canvas = canvas;
    taps = new SquareTaps(filter);
  }

  @Override
  void fill(int top, int rows, int[] target, int to) {
    int side = filter.side();
    Raster source = input.rows(top, rows + side - 1);
    taps.lay(source.stride());
    for (int y = top; y < top + rows; y++, to += window.width()) {
      taps.apply(source.pixels(), source.row(y), target, to, window.width());
      if (filter.keepsRim()) {
        restoreRim(source, y, target, to);
      }
    }
  }

  private void restoreRim(Raster source, int y, int[] target, int to) {
    int reach = filter.side() / 2;
    int width = window.width();
    boolean rimRow = y < reach || y >= canvas.height() - reach;
    int left = rimRow ? width : Math.max(0, Math.min(width, reach - window.x()));
    int right = Math.max(0, Math.min(width, window.right() - (canvas.width() - reach)));
    int from = source.row(y + reach) + reach;
    System.arraycopy(source.pixels(), from, target, to, left);
    System.arraycopy(source.pixels(), from + width - right, target, to + width - right, right);
  }
}
