package io.augstream.codec;

import io.augstream.image.Bytes;
import io.augstream.sample.Limits;
import org.jspecify.annotations.Nullable;

/** Reads what a file says of itself, judging its format by its bytes and never by its name. */
public final class ImageHeaders {
  private ImageHeaders() {}

  /** Whether the bytes begin as one of the formats that are read. */
  public static boolean looksLikeImage(Bytes file) {
    return formatOf(file) != null;
  }

  /**
   * Reads the size and orientation, and touches no pixel data.
   *
   * @throws BadSampleException if this is no image that we read, or is over the limit
   */
  public static ImageHeader read(Bytes file, Limits limits) {
    return ImageFile.parse(file).header(limits);
  }

  static @Nullable ImageFormat formatOf(Bytes file) {
    if (FieldReader.matches(file, 0, "\u00FF\u00D8\u00FF")) {
      return ImageFormat.JPEG;
    }
    if (FieldReader.matches(file, 0, "\u0089PNG\r\n\u001A\n")) {
      return ImageFormat.PNG;
    }
    if (FieldReader.matches(file, 0, "RIFF") && FieldReader.matches(file, 8, "WEBP")) {
      return ImageFormat.WEBP;
    }
    if (TiffDirectory.beginsAt(file)) {
      return ImageFormat.TIFF;
    }
    if (PnmFile.beginsAt(file)) {
      return ImageFormat.PNM;
    }
    return BmpFile.beginsAt(file) ? ImageFormat.BMP : null;
  }
}
