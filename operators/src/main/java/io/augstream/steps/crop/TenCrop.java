package io.augstream.steps.crop;

import io.augstream.image.Orientation;
import io.augstream.image.Size;
import io.augstream.step.Arguments;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;

/** torchvision's {@code TenCrop}. */
public final class TenCrop extends StepDeclaration {
  private final Parameter<Size> size = size("The size of each crop.");
  private final Parameter<Boolean> verticalFlip =
      optional("vertical_flip", Kinds.bool(), false, "Flips top and bottom, not left and right.");

  public TenCrop() {
    super("ten_crop", "Makes ten views: `five_crop` of the image, then of its mirror image.");
  }

  @Override
  protected Step configure(Arguments given) {
    return new FixedCrops(
        given.get(size), 10, given.get(verticalFlip) ? Orientation.FLIPPED : Orientation.MIRRORED);
  }
}
