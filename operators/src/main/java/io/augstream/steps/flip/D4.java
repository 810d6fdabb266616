package io.augstream.steps.flip;

import io.augstream.image.Orientation;

/** Albumentations' {@code D4}. */
public final class D4 extends TurnStep {
  public D4() {
    super(
        "d4", "Takes one of the eight turns and mirrorings of a square.", 1, Orientation.values());
  }
}
