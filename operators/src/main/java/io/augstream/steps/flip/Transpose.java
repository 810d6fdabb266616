package io.augstream.steps.flip;

import io.augstream.image.Orientation;

/** Albumentations' {@code Transpose}. */
public final class Transpose extends TurnStep {
  public Transpose() {
    super("transpose", "Swaps rows and columns.", 0.5, Orientation.TRANSPOSED);
  }
}
