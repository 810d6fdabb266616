package io.augstream.steps.color;

import io.augstream.step.Arguments;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;
import java.util.List;

/** torchvision's {@code RandomAutocontrast}. */
public final class RandomAutocontrast extends StepDeclaration {
  public RandomAutocontrast() {
    super("random_autocontrast", "Stretches each channel to run from 0 to 255.", 0.5);
  }

  @Override
  protected Step configure(Arguments given) {
    return Step.fixed(List.of(Colors.AUTOCONTRAST));
  }
}
