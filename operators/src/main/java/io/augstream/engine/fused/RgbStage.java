package io.augstream.engine.fused;

import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.kernel.PackKernels;
import java.nio.ByteBuffer;

/** A window of an image that is held as RGB bytes, on the heap or off it. */
final class RgbStage extends Stage {
  private final ByteBuffer rgb;
  private final int stride;

  /** Where a row of an image that is off the heap is copied for the kernel. */
  private final byte[] row;

  RgbStage(ByteBuffer rgb, Size size, Rect window, Scratch scratch) {
    super(window, scratch);
    this.rgb = rgb;
    this.stride = 3 * size.width();
    this.row = scratch.bytes(rgb.hasArray() ? 0 : 3L * window.width());
  }

  @Override
  byte[] asRgb(byte[] spare) {
    boolean fromStart = rgb.hasArray() && rgb.arrayOffset() == 0 && window.y() == 0;
    return fromStart && stride == 3 * window.width() ? rgb.array() : super.asRgb(spare);
  }

  @Override
  void fill(int top, int rows, int[] target, int to) {
    int from = top * stride + 3 * window.x();
    boolean inOnePiece = rgb.hasArray() && stride == 3 * window.width();
    int run = inOnePiece ? rows * window.width() : window.width();
    for (int end = to + rows * window.width(); to < end; to += run, from += stride) {
      if (rgb.hasArray()) {
        PackKernels.unpack(rgb.array(), rgb.arrayOffset() + from, target, to, run);
      } else {
        rgb.get(from, row, 0, 3 * run);
        PackKernels.unpack(row, 0, target, to, run);
      }
    }
  }
}
