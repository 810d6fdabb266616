package io.augstream.steps.geometry;

import io.augstream.image.Rect;
import io.augstream.image.Rgb;
import io.augstream.image.Size;
import io.augstream.primitive.Border;
import io.augstream.primitive.Warp;
import io.augstream.step.Arguments;
import io.augstream.step.Parameter;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;
import java.util.List;

/** torchvision's {@code CenterCrop}. */
public final class CenterCrop extends StepDeclaration {
  private final Parameter<Size> size = size("The size of the result.");
  private final Parameter<Rgb> fill = fill();
  private final Parameter<Integer> fillMask = fillMask();

  public CenterCrop() {
    super("center_crop", "Keeps the middle, and pads an image that is too small.");
  }

  @Override
  protected Step configure(Arguments given) {
    Size crop = given.get(size);
    Border border = new Border(Border.Mode.CONSTANT, given.get(fill), given.get(fillMask));
    return (draw, canvas) ->
        crop.equals(canvas.size())
            ? List.of()
            : List.of(Warp.crop(window(canvas.size(), crop), border));
  }

  static Rect window(Size input, Size crop) {
    return new Rect(
        offset(input.width(), crop.width()),
        offset(input.height(), crop.height()),
        crop.width(),
        crop.height());
  }

  /** Python rounds a crop's ties to even; a pad's odd pixel goes after the image. */
  private static int offset(int length, int crop) {
    return crop > length ? -((crop - length) / 2) : (int) Math.rint((length - crop) / 2.0);
  }
}
