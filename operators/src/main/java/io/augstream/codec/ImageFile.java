package io.augstream.codec;

import io.augstream.image.Size;
import io.augstream.sample.Limits;
import java.nio.ByteBuffer;

/** One format's container. A new format implements this, and is listed in {@link ImageHeaders}. */
interface ImageFile {
  ImageHeader header(Limits limits);

  /**
   * Checks that the file is whole, and decodes it as stored, to rows of the header's pixel format.
   *
   * @param reader for a format that leaves the pixels to OpenCV, or wants pooled memory
   */
  ByteBuffer decode(OpenCvReader reader, Size stored);

  /** Checks that the file is whole and lossless, and decodes it without changing a number. */
  MaskSamples decodeMask(OpenCvReader reader, Size stored);
}
