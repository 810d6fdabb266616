package io.augstream.steps.crop;

import io.augstream.image.Size;
import io.augstream.primitive.Border;
import io.augstream.step.Arguments;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;
import java.util.function.Function;

/** torchvision's {@code CenterCrop}. */
public final class CenterCrop extends StepDeclaration {
  private final Parameter<Size> size = size("The size of the result.");
  private final Parameter<Boolean> roundsDown =
      optional(
          "rounding",
          Kinds.word("even", "down").map("down"::equals),
          "even",
          "Where a half-pixel offset goes: to `even` in torchvision, `down` in Albumentations.");
  private final Function<Arguments, Border> padding = border(0);

  public CenterCrop() {
    super("center_crop", "Keeps the middle, and pads an image that is too small.");
  }

  @Override
  protected Step configure(Arguments given) {
    Size crop = given.get(size);
    boolean down = given.get(roundsDown);
    Border border = padding.apply(given);
    return (draw, canvas) ->
        Windows.keep(Windows.centered(canvas.size(), crop, down), canvas.size(), border);
  }
}
