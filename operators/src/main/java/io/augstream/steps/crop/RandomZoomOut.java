package io.augstream.steps.crop;

import io.augstream.image.Size;
import io.augstream.primitive.Border;
import io.augstream.step.Arguments;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Range;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;
import java.util.List;
import java.util.function.Function;

/** torchvision's {@code RandomZoomOut}. */
public final class RandomZoomOut extends StepDeclaration {
  private final Parameter<Range> sideRange =
      optional(
          "side_range",
          Kinds.range(1, 100),
          List.of(1, 4),
          "The new canvas's sides over the image's, drawn uniformly.");
  private final Function<Arguments, Border> padding = border(0);

  public RandomZoomOut() {
    super("random_zoom_out", "Puts the image at a random place on a larger canvas.", 0.5);
  }

  @Override
  protected Step configure(Arguments given) {
    Range factors = given.get(sideRange);
    Border border = padding.apply(given);
    return (draw, canvas) -> {
      Size input = canvas.size();
      Size output = input.scaledTruncating(factors.uniform(draw));
      int left = (int) draw.uniform(0, output.width() - input.width());
      int top = (int) draw.uniform(0, output.height() - input.height());
      return Windows.keep(output.bounds().shifted(-left, -top), input, border);
    };
  }
}
