package io.augstream.steps.color;

import io.augstream.step.Arguments;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;
import java.util.List;

/** torchvision's {@code RandomInvert}. */
public final class RandomInvert extends StepDeclaration {
  public RandomInvert() {
    super("random_invert", "Takes each level from 255.", 0.5);
  }

  @Override
  protected Step configure(Arguments given) {
    return Step.fixed(List.of(Colors.INVERT));
  }
}
