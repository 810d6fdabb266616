package io.augstream.steps.color;

import io.augstream.step.Arguments;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;
import java.util.List;

/** torchvision's {@code RandomGrayscale}. */
public final class RandomGrayscale extends StepDeclaration {
  public RandomGrayscale() {
    super("random_grayscale", "May make the image grey, in all three channels.", 0.1);
  }

  @Override
  protected Step configure(Arguments given) {
    return Step.fixed(List.of(Colors.GRAY));
  }
}
