package io.augstream.codec;

import io.augstream.image.Orientation;
import io.augstream.image.Size;

/** What a file says of itself before any pixel is decoded. */
public record ImageHeader(ImageFormat format, Size stored, Orientation orientation) {
  public Size upright() {
    return orientation.upright(stored);
  }
}
