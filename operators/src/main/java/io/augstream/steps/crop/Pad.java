package io.augstream.steps.crop;

import io.augstream.image.Rect;
import io.augstream.primitive.Border;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Fault;
import io.augstream.step.Arguments;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Step;

/** torchvision's {@code Pad}. */
public final class Pad extends PaddingDeclaration {
  private final Parameter<Padding> padding =
      required("padding", Padding.kind(-Kinds.MAX_SIDE), "What to add. A negative number crops.");

  public Pad() {
    super("pad", "Adds a border.");
  }

  @Override
  protected Step configure(Arguments given) {
    Padding sides = given.get(padding);
    Border border = border(given);
    return (draw, canvas) -> {
      Rect window = sides.around(canvas.size());
      if (window.isEmpty()) {
        throw new BadSampleException(
            Fault.UNFIT, "negative padding leaves nothing of an image of " + canvas.size());
      }
      return Windows.keep(window, canvas.size(), border);
    };
  }
}
