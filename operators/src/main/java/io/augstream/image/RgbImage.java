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

  public int at(int x, int y, int channel) {
    return pixels[3 * (y * size.width() + x) + channel] & 0xFF;
  }
}
