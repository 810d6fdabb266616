package io.augstream.steps.resize;

import io.augstream.image.Size;

/** Sizes scaled as Python's {@code round} does it. */
public final class Scaling {
  private Scaling() {}

  /** Each side is rounded, ties to even, and keeps at least one pixel. */
  public static Size rounded(Size size, double factor) {
    return new Size(
        Math.max(1, (int) Math.rint(size.width() * factor)),
        Math.max(1, (int) Math.rint(size.height() * factor)));
  }
}
