package io.augstream.steps.crop;

import io.augstream.image.Size;
import io.augstream.primitive.Border;
import io.augstream.step.Arguments;
import io.augstream.step.Parameter;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;
import java.util.function.Function;

/** Detectron2's {@code FixedSizeCrop}, for large-scale jitter. */
public final class FixedSizeCrop extends StepDeclaration {
  private final Parameter<Size> size = size("The size of the result.");
  private final Function<Arguments, Border> padding = border(128);

  public FixedSizeCrop() {
    super(
        "fixed_size_crop",
        "Crops with one random fraction for both offsets, and pads at the bottom and right.");
  }

  @Override
  protected Step configure(Arguments given) {
    Size crop = given.get(size);
    Border border = padding.apply(given);
    return (draw, canvas) -> {
      double fraction = draw.nextDouble();
      int x = offset(fraction, canvas.size().width() - crop.width());
      int y = offset(fraction, canvas.size().height() - crop.height());
      return Windows.keep(crop.bounds().shifted(x, y), canvas.size(), border);
    };
  }

  private static int offset(double fraction, int spare) {
    return (int) Math.rint(fraction * Math.max(0, spare));
  }
}
