package io.augstream.jobs.audit;

import io.augstream.image.RgbImage;

/** Faults that a fast path could have, as done to a picture that was made rightly. */
enum Defect {
  SHIFT_ACROSS,
  SHIFT_DOWN,
  SWAPPED_CHANNELS,
  WRONG_DRAW,
  STALE_BUFFER,
  /** The last sixteenth of the rows. */
  STALE_STRIP;

  /**
   * The picture as the defect leaves it.
   *
   * @param previous what the buffer held before
   * @param otherDraw the same source under other draws
   */
  RgbImage spoil(RgbImage made, RgbImage previous, RgbImage otherDraw) {
    int width = made.size().width();
    int height = made.size().height();
    RgbImage spoilt = RgbImage.black(made.size());
    for (int i = 0; i < spoilt.pixels().length; i++) {
      int channel = i % 3;
      int x = i / 3 % width;
      int y = i / 3 / width;
      int stale = previous.pixels()[i % previous.pixels().length];
      int level =
          switch (this) {
            case SHIFT_ACROSS -> made.at(Math.max(0, x - 1), y, channel);
            case SHIFT_DOWN -> made.at(x, Math.max(0, y - 1), channel);
            case SWAPPED_CHANNELS -> made.at(x, y, 2 - channel);
            case WRONG_DRAW -> otherDraw.pixels()[i % otherDraw.pixels().length];
            case STALE_BUFFER -> stale;
            case STALE_STRIP -> y >= height - height / 16 ? stale : made.at(x, y, channel);
          };
      spoilt.pixels()[i] = (byte) level;
    }
    return spoilt;
  }
}
