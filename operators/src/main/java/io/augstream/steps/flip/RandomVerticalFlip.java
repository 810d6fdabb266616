package io.augstream.steps.flip;

import io.augstream.image.Orientation;
import io.augstream.primitive.Warp;
import io.augstream.step.Arguments;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;
import java.util.List;

/** torchvision's {@code RandomVerticalFlip}. */
public final class RandomVerticalFlip extends StepDeclaration {
  public RandomVerticalFlip() {
    super("random_vertical_flip", "Mirrors top and bottom.", 0.5);
  }

  @Override
  protected Step configure(Arguments given) {
    return (draw, canvas) -> List.of(Warp.turn(Orientation.FLIPPED, canvas.size()));
  }
}
