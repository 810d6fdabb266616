package io.augstream.primitive;

import java.util.function.Function;

/** The rare whole-canvas filters that OpenCV does best. Every CPU engine hands them to it. */
public sealed interface Filter extends Standalone {
  /** The median of a square of this odd side, with edge pixels repeated. */
  record Median(int side) implements Filter {
    @Override
    public <R> R match(
        Function<Median, R> median, Function<Clahe, R> clahe, Function<Jpeg, R> jpeg) {
      return median.apply(this);
    }
  }

  /** Contrast-limited equalisation of CIELAB lightness, over a grid of tiles. */
  record Clahe(double clipLimit, int columns, int rows) implements Filter {
    @Override
    public <R> R match(
        Function<Median, R> median, Function<Clahe, R> clahe, Function<Jpeg, R> jpeg) {
      return clahe.apply(this);
    }
  }

  /** Saving as a JPEG of this quality, 1 to 100, and opening it again. */
  record Jpeg(int quality) implements Filter {
    @Override
    public <R> R match(
        Function<Median, R> median, Function<Clahe, R> clahe, Function<Jpeg, R> jpeg) {
      return jpeg.apply(this);
    }
  }

  @Override
  default <R> R accept(Visitor<R> visitor) {
    return visitor.filter(this);
  }

  <R> R match(Function<Median, R> median, Function<Clahe, R> clahe, Function<Jpeg, R> jpeg);
}
