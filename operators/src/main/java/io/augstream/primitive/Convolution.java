package io.augstream.primitive;

import java.util.Arrays;

/**
 * A square filter, centered on each pixel and not flipped, with a reflected border.
 *
 * @param side odd
 * @param weights row by row
 * @param keepsRim whether pixels whose kernel would reach past the canvas stay as they are
 */
public record Convolution(int side, float[] weights, boolean keepsRim) implements Standalone {
  public Convolution {
    if (side % 2 == 0 || weights.length != side * side) {
      throw new IllegalArgumentException(
          "a convolution needs an odd side, and side x side weights");
    }
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Convolution that
        && Arrays.equals(weights, that.weights)
        && keepsRim == that.keepsRim;
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(weights);
  }

  @Override
  public String toString() {
    return "Convolution[%s x %1$s, centre weight %2$s]"
        .formatted(side, weights[weights.length / 2]);
  }

  @Override
  public <R> R accept(Visitor<R> visitor) {
    return visitor.convolution(this);
  }
}
