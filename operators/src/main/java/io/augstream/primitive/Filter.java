package io.augstream.primitive;

/** The rare whole-canvas filters that OpenCV does best. Every CPU engine hands them to it. */
public sealed interface Filter extends Primitive {
  /** The median of a square of this odd side, with edge pixels repeated. */
  record Median(int side) implements Filter {}

  /** Contrast-limited equalisation of CIELAB lightness, over a grid of tiles. */
  record Clahe(double clipLimit, int columns, int rows) implements Filter {}

  /** Saving as a JPEG of this quality, 1 to 100, and opening it again. */
  record Jpeg(int quality) implements Filter {}
}
