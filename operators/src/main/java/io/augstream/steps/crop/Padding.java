package io.augstream.steps.crop;

import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.step.Kind;
import io.augstream.step.Kinds;

/** Pixels to add on each side. Negative ones crop. */
record Padding(int left, int top, int right, int bottom) {
  static final Padding NONE = new Padding(0, 0, 0, 0);

  static Kind<Padding> kind(int least) {
    return Kinds.oneOrMore(Kinds.integer(least, Kinds.MAX_SIDE), 4)
        .where(
            sides -> sides.size() != 3,
            "whole pixels from %d to %d: one number for all sides, [x, y], or [left, top, right, bottom]"
                .formatted(least, Kinds.MAX_SIDE))
        .map(
            sides -> {
              int n = sides.size();
              return new Padding(
                  sides.get(0), sides.get(1 % n), sides.get(2 % n), sides.get(3 % n));
            });
  }

  /** The padded canvas, in the input's coordinates. */
  Rect around(Size input) {
    return Rect.between(-left, -top, input.width() + right, input.height() + bottom);
  }
}
