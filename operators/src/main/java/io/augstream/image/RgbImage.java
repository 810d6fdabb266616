package io.augstream.image;

/** An upright picture: rows of red, green and blue bytes, with no padding. */
public record RgbImage(Size size, byte[] pixels) implements Picture {
  public RgbImage {
    if (pixels.length != 3 * size.pixels()) {
      throw new IllegalArgumentException(
          size + " RGB pixels take " + 3 * size.pixels() + " bytes, got " + pixels.length);
    }
  }

  public static RgbImage black(Size size) {
    return new RgbImage(size, new byte[Math.toIntExact(3 * size.pixels())]);
  }

  /** Copies a picture that fits there over this one, with its corner at (left, top). */
  public void paste(RgbImage part, int left, int top) {
    int stride = 3 * part.size.width();
    for (int y = 0; y < part.size.height(); y++) {
      System.arraycopy(
          part.pixels, y * stride, pixels, 3 * ((top + y) * size.width() + left), stride);
    }
  }

  public int at(int x, int y, int channel) {
    return pixels[3 * (y * size.width() + x) + channel] & 0xFF;
  }
}
