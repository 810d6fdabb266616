package io.augstream.codec;

import io.augstream.image.Bytes;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Fault;
import io.augstream.sample.Limits;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/** Reads what a file says of itself, judging its format by its bytes and never by its name. */
public final class ImageHeaders {
  private record Format(Predicate<Bytes> signature, Function<Bytes, ImageFile> parser) {}

  private static final List<Format> FORMATS =
      List.of(
          new Format(file -> file.matches(0, "\u00FF\u00D8\u00FF"), JpegFile::new),
          new Format(file -> file.matches(0, "\u0089PNG\r\n\u001A\n"), PngFile::new),
          new Format(WebpFile::beginsAt, WebpFile::new),
          new Format(TiffDirectory::beginsAt, TiffFile::new),
          new Format(PnmFile::beginsAt, PnmFile::new),
          new Format(BmpFile::beginsAt, BmpFile::new));

  private ImageHeaders() {}

  /** Whether the bytes begin as one of the formats that are read. */
  public static boolean looksLikeImage(Bytes file) {
    return FORMATS.stream().anyMatch(format -> format.signature.test(file));
  }

  /**
   * Reads the size and orientation, and touches no pixel data.
   *
   * @throws BadSampleException if this is no image that we read, or is over the limit
   */
  public static ImageHeader read(Bytes file, Limits limits) {
    return parse(file).header(limits);
  }

  static ImageFile parse(Bytes file) {
    for (Format format : FORMATS) {
      if (format.signature.test(file)) {
        return format.parser.apply(file);
      }
    }
    throw new BadSampleException(
        Fault.UNREADABLE,
        file.length() == 0
            ? "the file is empty"
            : "not a JPEG, PNG, WebP, TIFF, BMP, PPM, PGM or PBM image, judging by its first bytes");
  }
}
