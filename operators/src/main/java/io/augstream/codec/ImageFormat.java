package io.augstream.codec;

/** The kinds of picture that are read. */
public enum ImageFormat {
  JPEG,
  PNG,
  WEBP,
  TIFF,
  BMP,
  /** Netpbm's PPM, PGM and PBM. */
  PNM,
  /** Decoded already. */
  RAW
}
