package io.augstream.engine.fused;

import io.augstream.image.Raster;
import io.augstream.image.Rect;

/**
 * A crop that shows no border. The stage before has made just that window, so nothing is copied.
 */
final class CropStage extends Stage {
  private final Stage input;
  private final int dx;
  private final int dy;

  CropStage(Stage input, Rect window) {
    super(window, input.scratch);
    this.input = input;
    this.dx = input.window.x() - window.x();
    this.dy = input.window.y() - window.y();
  }

  @Override
  void fill(int top, int rows, int[] target, int to) {
    input.fill(top + dy, rows, target, to);
  }

  @Override
  Raster rows(int top, int rows) {
    Raster source = input.rows(top + dy, rows);
    return new Raster(
        source.pixels(), source.offset(), source.stride(), source.area().shifted(-dx, -dy));
  }
}
