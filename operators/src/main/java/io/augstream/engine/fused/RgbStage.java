package io.augstream.engine.fused;

import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.kernel.PackKernels;
import java.nio.ByteBuffer;

/** A window of an image that is held as RGB bytes, on the heap or off it. */
final class RgbStage extends Stage {
  private final ByteBuffer rgb;
  private final int stride;
  private final byte[] row;

  RgbStage(ByteBuffer rgb, Size size, Rect window, Scratch scratch) {
    super(window, scratch);
    this.rgb = rgb;
    this.stride = 3 * size.width();
    this.row = rgb.hasArray() ? rgb.array() : scratch.bytes(3L * window.width());
  }

  @Override
  void fill(int top, int rows, int[] target, int to) {
    int width = window.width();
    int from = top * stride + 3 * window.x();
    if (rgb.hasArray() && stride == 3 * width) {
      PackKernels.unpack(row, from, target, to, rows * width);
      return;
    }
    for (int y = 0; y < rows; y++, from += stride) {
      if (!rgb.hasArray()) {
        rgb.get(from, row, 0, 3 * width);
      }
      PackKernels.unpack(row, rgb.hasArray() ? from : 0, target, to + y * width, width);
    }
  }
}
