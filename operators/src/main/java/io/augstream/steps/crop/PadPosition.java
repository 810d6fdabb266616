package io.augstream.steps.crop;

import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.step.Draw;

/** Where an image sits on a larger canvas. */
enum PadPosition {
  /** An odd pixel of padding goes after the image. */
  CENTER,
  TOP_LEFT,
  TOP_RIGHT,
  BOTTOM_LEFT,
  BOTTOM_RIGHT,
  RANDOM;

  /** The padded canvas, in the coordinates of the image. */
  Rect window(Draw draw, Size image, Size padded) {
    int spareX = padded.width() - image.width();
    int spareY = padded.height() - image.height();
    int left = before(draw, spareX, this == TOP_RIGHT || this == BOTTOM_RIGHT);
    int top = before(draw, spareY, this == BOTTOM_LEFT || this == BOTTOM_RIGHT);
    return padded.bounds().shifted(-left, -top);
  }

  private int before(Draw draw, int spare, boolean atFarEnd) {
    return switch (this) {
      case CENTER -> spare / 2;
      case RANDOM -> draw.integer(0, spare);
      default -> atFarEnd ? spare : 0;
    };
  }
}
