package io.augstream.cli.sheet;

import io.augstream.image.Rgb;
import java.awt.Color;

/** Colors for numbered things, in which neighboring numbers are far apart. */
final class Palette {
  private static final double GOLDEN_TURN = 0.381966;

  private Palette() {}

  static Rgb color(long number) {
    int packed = Color.HSBtoRGB((float) (number * GOLDEN_TURN % 1), 0.85f, 1);
    return new Rgb(packed >> 16 & 0xFF, packed >> 8 & 0xFF, packed & 0xFF);
  }
}
