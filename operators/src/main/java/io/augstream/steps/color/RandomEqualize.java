package io.augstream.steps.color;

import io.augstream.step.Arguments;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;
import java.util.List;

/** torchvision's {@code RandomEqualize}. */
public final class RandomEqualize extends StepDeclaration {
  public RandomEqualize() {
    super("random_equalize", "Flattens each channel's histogram.", 0.5);
  }

  @Override
  protected Step configure(Arguments given) {
    return Step.fixed(List.of(Colors.EQUALIZE));
  }
}
