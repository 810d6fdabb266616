package io.augstream.codec;

import io.augstream.image.Orientation;
import io.augstream.image.PixelFormat;
import io.augstream.image.Size;

/**
 * What a file says of itself before any pixel is decoded.
 *
 * @param pixelFormat what it is decoded to
 */
public record ImageHeader(
    ImageFormat format, Size stored, Orientation orientation, PixelFormat pixelFormat) {
  public Size upright() {
    return orientation.upright(stored);
  }
}
