package io.augstream.steps.resize;

import io.augstream.image.Size;
import io.augstream.primitive.Border;
import io.augstream.primitive.Primitive;
import io.augstream.step.Arguments;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Step;
import io.augstream.steps.crop.Windows;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** YOLOv5's letterbox. */
public final class Letterbox extends ResizingDeclaration {
  private final Parameter<Size> size = size("The frame to fit.");
  private final Parameter<Boolean> scaleUp =
      optional("scale_up", Kinds.bool(), true, "False leaves a smaller image at its own size.");
  private final Parameter<Optional<Integer>> stride =
      optional(
          "stride",
          Kinds.side(),
          "Leaves out whole multiples of this from the padding, for a minimal rectangle.");

  private final Function<Arguments, Border> padding = border(114);

  public Letterbox() {
    super("letterbox", "Scales to fit a frame, keeping the aspect, and pads both sides.");
  }

  @Override
  protected Step configure(Arguments given) {
    Size frame = given.get(size);
    double most = given.get(scaleUp) ? Double.POSITIVE_INFINITY : 1;
    int multiple = given.get(stride).orElse(Integer.MAX_VALUE);
    Resizer resizer = resizer(given);
    Border border = padding.apply(given);
    return (draw, canvas) -> {
      Size from = canvas.size();
      double fit = from.fitInto(frame);
      Size scaled = from.scaled(Math.min(fit, most));
      Size padded =
          new Size(
              scaled.width() + (frame.width() - scaled.width()) % multiple,
              scaled.height() + (frame.height() - scaled.height()) % multiple);
      List<Primitive> drawn = new ArrayList<>(resizer.to(scaled, from));
      drawn.addAll(Windows.keep(Windows.centered(scaled, padded, true), scaled, border));
      return drawn;
    };
  }
}
