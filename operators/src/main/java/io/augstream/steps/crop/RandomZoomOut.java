package io.augstream.steps.crop;

import io.augstream.image.Rgb;
import io.augstream.image.Size;
import io.augstream.primitive.Border;
import io.augstream.step.Arguments;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Range;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;
import io.augstream.steps.resize.Resizer;
import java.util.List;

/** torchvision's {@code RandomZoomOut}. */
public final class RandomZoomOut extends StepDeclaration {
  private final Parameter<Range> sideRange =
      optional(
          "side_range",
          Kinds.range(1, 100),
          List.of(1, 4),
          "The new canvas's sides over the image's, drawn uniformly.");
  private final Parameter<Rgb> fill = fill();
  private final Parameter<Integer> fillMask = fillMask();

  public RandomZoomOut() {
    super("random_zoom_out", "Puts the image at a random place on a larger canvas.", 0.5);
  }

  @Override
  protected Step configure(Arguments given) {
    Range factors = given.get(sideRange);
    Border border = new Border(Border.Mode.CONSTANT, given.get(fill), given.get(fillMask));
    return (draw, canvas) -> {
      Size input = canvas.size();
      Size output = Resizer.scaled(input, factors.uniform(draw));
      int left = (int) draw.uniform(0, output.width() - input.width());
      int top = (int) draw.uniform(0, output.height() - input.height());
      return Windows.keep(output.bounds().shifted(-left, -top), input, border);
    };
  }
}
