package io.augstream.engine;

import io.augstream.codec.ImageFormat;
import io.augstream.codec.ImageHeader;
import io.augstream.image.Orientation;
import io.augstream.image.Picture;
import io.augstream.image.RgbImage;

/** A picture whose header has been read and found within limits. */
public record Source(Picture picture, ImageHeader header) {
  public static Source of(RgbImage image) {
    return new Source(image, new ImageHeader(ImageFormat.RAW, image.size(), Orientation.UPRIGHT));
  }
}
