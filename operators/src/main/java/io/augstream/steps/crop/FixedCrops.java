package io.augstream.steps.crop;

import io.augstream.image.Orientation;
import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.primitive.Border;
import io.augstream.primitive.Primitive;
import io.augstream.primitive.Warp;
import io.augstream.step.Arguments;
import io.augstream.step.Canvas;
import io.augstream.step.Draw;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;
import java.util.List;

/**
 * The four corners and the middle, then the same of the flipped image.
 *
 * @param outputs 5 to leave out the flipped ones, else 10
 */
public record FixedCrops(Size crop, int outputs, Orientation flip) implements Step {
  @Override
  public List<Primitive> draw(Draw draw, Canvas canvas) {
    Size input = canvas.size();
    Windows.requireFit(input, crop);
    int place = canvas.output() % 5;
    Rect window =
        place == 4
            ? Windows.centered(input, crop, false)
            : crop.bounds()
                .shifted(
                    place % 2 * (input.width() - crop.width()),
                    place / 2 * (input.height() - crop.height()));
    return canvas.output() < 5
        ? Windows.keep(window, input, Border.BLACK)
        : List.of(Warp.turn(flip, input), Warp.crop(window));
  }

  /** torchvision's {@code FiveCrop}. */
  public static final class FiveCrop extends StepDeclaration {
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

  /** torchvision's {@code TenCrop}. */
  public static final class TenCrop extends StepDeclaration {
    private final Parameter<Size> size = size("The size of each crop.");
    private final Parameter<Boolean> verticalFlip =
        optional("vertical_flip", Kinds.bool(), false, "Flips top and bottom, not left and right.");

    public TenCrop() {
      super("ten_crop", "Makes ten views: `five_crop` of the image, then of its mirror image.");
    }

    @Override
    protected Step configure(Arguments given) {
      return new FixedCrops(
          given.get(size),
          10,
          given.get(verticalFlip) ? Orientation.FLIPPED : Orientation.MIRRORED);
    }
  }
}
