package io.augstream.steps.color;

import io.augstream.step.Arguments;
import io.augstream.step.Kinds;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;
import java.util.List;

/** torchvision's {@code Grayscale}. */
public final class Grayscale extends StepDeclaration {
  public Grayscale() {
    super("grayscale", "Makes the image grey, in all three channels.");
    optional(
        "num_output_channels",
        Kinds.integer(3, 3).described("3, since every output has three channels"),
        3,
        "torchvision's default is 1; take any one channel of the result for that.");
  }

  @Override
  protected Step configure(Arguments given) {
    return Step.fixed(List.of(Colors.GRAY));
  }
}
