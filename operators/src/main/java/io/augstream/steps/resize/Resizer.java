package io.augstream.steps.resize;

import io.augstream.image.Size;
import io.augstream.primitive.Primitive;
import io.augstream.primitive.Resize;
import io.augstream.primitive.Sampling;
import java.util.List;

/** A way of resizing, and torchvision's ways of choosing the new size. */
record Resizer(Sampling sampling, boolean antialias) {
  /** The resize to this size; nothing if the canvas has it already. */
  List<Primitive> to(Size output, Size input) {
    return output.equals(input) ? List.of() : List.of(new Resize(output, sampling, antialias));
  }

  /** The short side as asked, unless the long one would then pass {@code maxLong}. */
  static Size withShortSide(Size input, int shortSide, int maxLong) {
    int longSide = side((double) shortSide * input.longSide() / input.shortSide());
    return longSide > maxLong
        ? oriented(input, side((double) maxLong * shortSide / longSide), maxLong)
        : oriented(input, shortSide, longSide);
  }

  static Size withLongSide(Size input, int longSide) {
    return oriented(
        input, side((double) longSide * input.shortSide() / input.longSide()), longSide);
  }

  private static Size oriented(Size like, int shortSide, int longSide) {
    return like.width() <= like.height()
        ? new Size(shortSide, longSide)
        : new Size(longSide, shortSide);
  }

  /** A sliver keeps one pixel, where torchvision would fail. */
  private static int side(double length) {
    return Math.max(1, (int) length);
  }
}
