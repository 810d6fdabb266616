package io.augstream.steps.crop;

import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.primitive.Border;
import io.augstream.step.Arguments;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Step;

/** torchvision's {@code RandomCrop}. */
public final class RandomCrop extends PaddingDeclaration {
  private final Parameter<Size> size = size("The size of the result.");
  private final Parameter<Padding> padding =
      optional("padding", Padding.kind(0).orNull(Padding.NONE), null, "Added before cropping.");
  private final Parameter<Boolean> padIfNeeded =
      optional(
          "pad_if_needed",
          Kinds.bool(),
          false,
          "Pads an image that is too small, which is otherwise rejected, at a random offset.");

  public RandomCrop() {
    super("random_crop", "Crops at a random place.");
  }

  @Override
  protected Step configure(Arguments given) {
    Size crop = given.get(size);
    Padding sides = given.get(padding);
    boolean pads = given.get(padIfNeeded);
    Border border = border(given);
    return (draw, canvas) -> {
      Rect room = sides.around(canvas.size());
      if (pads) {
        room =
            room.grown(
                Math.max(0, crop.width() - room.width()),
                Math.max(0, crop.height() - room.height()));
      }
      Rect window = Windows.random(draw, room.size(), crop).shifted(room.x(), room.y());
      return Windows.keep(window, canvas.size(), border);
    };
  }
}
