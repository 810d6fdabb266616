package io.augstream.codec;

import io.augstream.image.Orientation;
import io.augstream.image.Picture;
import io.augstream.image.RgbImage;

/** A picture whose header has been read and found within limits. */
public record ImageSource(Picture picture, ImageHeader header) {
  public static ImageSource of(RgbImage image) {
    return new ImageSource(
        image, new ImageHeader(ImageFormat.RAW, image.size(), Orientation.UPRIGHT));
  }
}
