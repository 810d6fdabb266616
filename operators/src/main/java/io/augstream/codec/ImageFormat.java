package io.augstream.codec;

/** The kinds of picture that are read. */
public enum ImageFormat {
  JPEG,
  PNG,
  WEBP,
  TIFF,
  BMP,
  /** Decoded already. */
  RAW
}
