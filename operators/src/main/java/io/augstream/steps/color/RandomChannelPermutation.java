package io.augstream.steps.color;

import io.augstream.step.Arguments;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;

/** torchvision's {@code RandomChannelPermutation}. */
public final class RandomChannelPermutation extends StepDeclaration {
  public RandomChannelPermutation() {
    super("random_channel_permutation", "Puts red, green and blue in one of their six orders.");
  }

  @Override
  protected Step configure(Arguments given) {
    return (draw, canvas) -> Colors.shuffledChannels(draw);
  }
}
