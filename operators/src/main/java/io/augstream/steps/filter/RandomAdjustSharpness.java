package io.augstream.steps.filter;

import io.augstream.step.Arguments;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;
import io.augstream.steps.color.Colors;

/** torchvision's {@code RandomAdjustSharpness}. */
public final class RandomAdjustSharpness extends StepDeclaration {
  private final Parameter<Double> sharpnessFactor =
      required(
          "sharpness_factor",
          Kinds.number(0, 100),
          "0 smooths, 1 changes nothing, and more sharpens.");

  public RandomAdjustSharpness() {
    super("random_adjust_sharpness", "Blends with a smoothed copy, or away from it.", 0.5);
  }

  @Override
  protected Step configure(Arguments given) {
    double factor = given.get(sharpnessFactor);
    return (draw, canvas) -> Colors.sharpness(factor, canvas.size());
  }
}
