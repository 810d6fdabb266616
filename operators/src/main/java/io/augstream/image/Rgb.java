package io.augstream.image;

/** A color, 0 to 255 in each channel. */
public record Rgb(int red, int green, int blue) {
  public static final Rgb BLACK = new Rgb(0, 0, 0);

  public Rgb {
    if (((red | green | blue) & ~0xFF) != 0) {
      throw new IllegalArgumentException(
          "a colour's channels run from 0 to 255, got " + red + ", " + green + ", " + blue);
    }
  }

  public static Rgb grey(int level) {
    return new Rgb(level, level, level);
  }

  /** This color as a pixel of a {@code Raster}: 0x00BBGGRR. */
  public int packed() {
    return red | green << 8 | blue << 16;
  }

  @Override
  public String toString() {
    return "(" + red + ", " + green + ", " + blue + ")";
  }
}
