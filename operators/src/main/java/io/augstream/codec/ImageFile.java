package io.augstream.codec;

import io.augstream.image.Bytes;
import io.augstream.image.Size;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Fault;
import io.augstream.sample.Limits;
import org.bytedeco.opencv.opencv_core.Mat;

/** One format's container: where its header is, and what OpenCV must be given to decode it. */
sealed interface ImageFile permits JpegFile, PngFile, WebpFile, TiffFile, BmpFile, PnmFile {
  static ImageFile parse(Bytes file) {
    ImageFormat format = ImageHeaders.formatOf(file);
    if (format == null) {
      throw new BadSampleException(
          Fault.UNREADABLE,
          file.length() == 0
              ? "the file is empty"
              : "not a JPEG, PNG, WebP, TIFF, BMP, PPM, PGM or PBM image, judging by its first bytes");
    }
    return switch (format) {
      case JPEG -> new JpegFile(file);
      case PNG -> new PngFile(file);
      case WEBP -> new WebpFile(file);
      case TIFF -> new TiffFile(file);
      case BMP -> new BmpFile(file);
      case PNM -> new PnmFile(file);
      case RAW -> throw new AssertionError("no file is raw");
    };
  }

  ImageHeader header(Limits limits);

  /** Checks that the file is whole, and decodes it to 8-bit RGB as stored. */
  Mat decode(OpenCvReader reader, Size stored);

  /** Checks that the file is whole and lossless, and decodes it without changing a number. */
  MaskSamples decodeMask(OpenCvReader reader, Size stored);
}
