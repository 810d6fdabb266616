package io.augstream.steps.flip;

import io.augstream.image.Orientation;

/** Albumentations' {@code RandomRotate90}. */
public final class RandomRotate90 extends TurnStep {
  public RandomRotate90() {
    super(
        "random_rotate90",
        "Turns by 0, 1, 2 or 3 right angles.",
        1,
        Orientation.UPRIGHT,
        Orientation.TURN_LEFT,
        Orientation.UPSIDE_DOWN,
        Orientation.TURN_RIGHT);
  }
}
