package io.augstream.decoder;

import io.augstream.image.Raster;
import io.augstream.image.Rect;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.kernel.PackKernels;
import java.nio.ByteBuffer;

/** A whole picture that is held as RGB bytes, on the heap or off it. */
public record RgbRows(ByteBuffer rgb, Size size) implements Decoder.Rows {
  public static RgbRows of(RgbImage image) {
    return new RgbRows(ByteBuffer.wrap(image.pixels()), image.size());
  }

  @Override
  public void read(Rect area, int[] pixels, int to) {
    int stride = 3 * size.width();
    int from = area.y() * stride + 3 * area.x();
    boolean inOnePiece = rgb.hasArray() && area.width() == size.width();
    int run = inOnePiece ? (int) area.pixels() : area.width();
    // The kernel reads arrays, so a row that is off the heap is copied first.
    byte[] bytes = rgb.hasArray() ? rgb.array() : new byte[3 * (run + Raster.SLACK)];
    for (int end = to + (int) area.pixels(); to < end; to += run, from += stride) {
      if (!rgb.hasArray()) {
        rgb.get(from, bytes, 0, 3 * run);
      }
      PackKernels.unpack(bytes, rgb.hasArray() ? rgb.arrayOffset() + from : 0, pixels, to, run);
    }
  }
}
