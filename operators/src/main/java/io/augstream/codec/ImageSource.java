package io.augstream.codec;

import io.augstream.image.EncodedImage;
import io.augstream.image.Orientation;
import io.augstream.image.Picture;
import io.augstream.image.PixelFormat;
import io.augstream.image.RgbImage;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Limits;

/** A picture whose header has been read. */
public record ImageSource(Picture picture, ImageHeader header) {
  public static ImageSource of(RgbImage image) {
    return new ImageSource(
        image,
        new ImageHeader(ImageFormat.RAW, image.size(), Orientation.UPRIGHT, PixelFormat.RGB8));
  }

  /**
   * Reads the header, and touches no pixel data.
   *
   * @throws BadSampleException if this is no image that we read, or is over the limit
   */
  public static ImageSource open(Picture picture, Limits limits) {
    if (picture instanceof RgbImage image) {
      limits.checkPixels("the image", image.size().width(), image.size().height());
      return of(image);
    }
    return new ImageSource(picture, ImageHeaders.read(((EncodedImage) picture).bytes(), limits));
  }
}
