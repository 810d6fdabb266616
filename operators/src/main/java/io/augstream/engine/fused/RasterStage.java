package io.augstream.engine.fused;

import io.augstream.image.Raster;
import io.augstream.image.Rect;

/** Pixels that are there already. */
final class RasterStage extends Stage {
  private final Raster raster;

  RasterStage(Raster raster, Rect window, Scratch scratch) {
    super(window, scratch);
    this.raster = raster.within(window);
  }

  @Override
  void fill(int top, int rows, int[] target, int to) {
    int width = window.width();
    for (int row = 0; row < rows; row++) {
      System.arraycopy(raster.pixels(), raster.row(top + row), target, to + row * width, width);
    }
  }

  @Override
  Raster rows(int top, int rows) {
    return raster;
  }
}
