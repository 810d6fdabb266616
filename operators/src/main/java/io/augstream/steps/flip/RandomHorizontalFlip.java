package io.augstream.steps.flip;

import io.augstream.image.Orientation;
import io.augstream.primitive.Warp;
import io.augstream.step.Arguments;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;
import java.util.List;

/** torchvision's {@code RandomHorizontalFlip}. */
public final class RandomHorizontalFlip extends StepDeclaration {
  public RandomHorizontalFlip() {
    super("random_horizontal_flip", "Mirrors left and right.", 0.5);
  }

  @Override
  protected Step configure(Arguments given) {
    return (draw, canvas) -> List.of(Warp.turn(Orientation.MIRRORED, canvas.size()));
  }
}
