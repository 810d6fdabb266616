package io.augstream.steps.color;

import io.augstream.step.Arguments;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;

/** torchvision's {@code RandomSolarize}. */
public final class RandomSolarize extends StepDeclaration {
  private final Parameter<Double> threshold =
      required(
          "threshold",
          // Recipes for float images say 0.5, which on bytes would invert everything.
          Kinds.number(0, 255)
              .where(
                  level -> level == 0 || level >= 1, "a level from 0 to 255, not a share of 255"),
          "The lowest level that is inverted.");

  public RandomSolarize() {
    super("random_solarize", "Inverts the levels from a threshold up.", 0.5);
  }

  @Override
  protected Step configure(Arguments given) {
    return Step.fixed(Colors.solarize(given.get(threshold)));
  }
}
