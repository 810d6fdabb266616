package io.augstream.steps.crop;

import io.augstream.image.Orientation;
import io.augstream.image.Size;
import io.augstream.step.Arguments;
import io.augstream.step.Parameter;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;

/** torchvision's {@code FiveCrop}. */
public final class FiveCrop extends StepDeclaration {
  private final Parameter<Size> size = size("The size of each crop.");

  public FiveCrop() {
    super(
        "five_crop",
        "Makes five views: top left, top right, bottom left, bottom right and middle.");
  }

  @Override
  protected Step configure(Arguments given) {
    return new FixedCrops(given.get(size), 5, Orientation.UPRIGHT);
  }
}
