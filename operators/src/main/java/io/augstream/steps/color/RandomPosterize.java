package io.augstream.steps.color;

import io.augstream.step.Arguments;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;

/** torchvision's {@code RandomPosterize}. */
public final class RandomPosterize extends StepDeclaration {
  private final Parameter<Integer> bits =
      required("bits", Kinds.integer(0, 8), "How many to keep.");

  public RandomPosterize() {
    super("random_posterize", "Keeps only the highest bits of each level.", 0.5);
  }

  @Override
  protected Step configure(Arguments given) {
    return Step.fixed(Colors.posterize(given.get(bits)));
  }
}
