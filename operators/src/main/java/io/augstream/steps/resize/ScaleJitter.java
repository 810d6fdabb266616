package io.augstream.steps.resize;

import io.augstream.image.Size;
import io.augstream.step.Arguments;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Range;
import io.augstream.step.Step;
import java.util.List;

/** torchvision's {@code ScaleJitter}. */
public final class ScaleJitter extends ResizingDeclaration {
  private final Parameter<Size> targetSize =
      required(
          "target_size",
          Kinds.size()
              .map(Size::transposed)
              .described("a side or [width, height], in whole pixels from 1 to " + Kinds.MAX_SIDE),
          "What the image just fits at scale 1. Width comes first, as in torchvision.");
  private final Parameter<Range> scaleRange =
      optional(
          "scale_range",
          Kinds.range(Kinds.positive(100)),
          List.of(0.1, 2),
          "The factor on that size, drawn uniformly.");

  public ScaleJitter() {
    super("scale_jitter", "Resizes to fit a randomly scaled box, keeping the aspect.");
  }

  @Override
  protected Step configure(Arguments given) {
    Size target = given.get(targetSize);
    Range scales = given.get(scaleRange);
    Resizer resizer = resizer(given);
    return (draw, canvas) -> {
      Size input = canvas.size();

      // In single precision, as torchvision has it, a side that should be whole comes out whole.
      float factor = (float) input.fitInto(target) * (float) scales.uniform(draw);
      return resizer.to(
          new Size(
              Math.max(1, (int) (input.width() * factor)),
              Math.max(1, (int) (input.height() * factor))),
          input);
    };
  }
}
