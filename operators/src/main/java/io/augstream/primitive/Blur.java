package io.augstream.primitive;

import java.util.Arrays;

/**
 * A separable filter, centered on each pixel, with a reflected border. Each kernel has an odd
 * number of weights, none negative, that sum to 1.
 */
public record Blur(float[] horizontal, float[] vertical) implements Standalone {
  public Blur {
    if (horizontal.length % 2 == 0 || vertical.length % 2 == 0) {
      throw new IllegalArgumentException("a blur's kernels need an odd number of weights");
    }
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Blur that
        && Arrays.equals(horizontal, that.horizontal)
        && Arrays.equals(vertical, that.vertical);
  }

  @Override
  public int hashCode() {
    return 31 * Arrays.hashCode(horizontal) + Arrays.hashCode(vertical);
  }

  @Override
  public String toString() {
    return "Blur[%s x %s, centre weight %s]"
        .formatted(horizontal.length, vertical.length, horizontal[horizontal.length / 2]);
  }

  @Override
  public <R> R accept(Visitor<R> visitor) {
    return visitor.blur(this);
  }
}
