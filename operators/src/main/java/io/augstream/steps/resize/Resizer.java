package io.augstream.steps.resize;

import io.augstream.image.Size;
import io.augstream.primitive.Primitive;
import io.augstream.primitive.Resize;
import io.augstream.primitive.Sampling;
import java.util.List;

/** A way of resizing, and torchvision's ways of choosing the new size. */
public record Resizer(Sampling sampling, boolean antialias) {
  /** The resize to this size; nothing if the canvas has it already. */
  public List<Primitive> to(Size output, Size input) {
    return output.equals(input) ? List.of() : List.of(new Resize(output, sampling, antialias));
  }

  /** Both sides times a factor, truncated. */
  public static Size scaled(Size input, double factor) {
    return new Size(side(input.width() * factor), side(input.height() * factor));
  }

  /** The short side as asked, unless the long one would then pass {@code maxLong}. */
  static Size withShortSide(Size input, int shortSide, int maxLong) {
    int longSide = side((double) shortSide * longSide(input) / shortSide(input));
    return longSide > maxLong
        ? oriented(input, side((double) maxLong * shortSide / longSide), maxLong)
        : oriented(input, shortSide, longSide);
  }

  static Size withLongSide(Size input, int longSide) {
    return oriented(input, side((double) longSide * shortSide(input) / longSide(input)), longSide);
  }

  public static int shortSide(Size size) {
    return Math.min(size.width(), size.height());
  }

  public static int longSide(Size size) {
    return Math.max(size.width(), size.height());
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
