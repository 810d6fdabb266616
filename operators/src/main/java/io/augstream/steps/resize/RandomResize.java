package io.augstream.steps.resize;

import io.augstream.step.Arguments;
import io.augstream.step.IntRange;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Step;

/** torchvision's {@code RandomResize}. */
public final class RandomResize extends ResizingDeclaration {
  private final Parameter<Integer> minSize =
      required("min_size", Kinds.side(), "The least short side.");
  private final Parameter<Integer> maxSize =
      required("max_size", Kinds.side(), "One more than the greatest short side.");

  public RandomResize() {
    super("random_resize", "Resizes the short side to a random length, keeping the aspect.");
  }

  @Override
  protected Step configure(Arguments given) {
    if (given.get(maxSize) <= given.get(minSize)) {
      throw new IllegalArgumentException("'max_size' must be above 'min_size'");
    }
    IntRange sides = new IntRange(given.get(minSize), given.get(maxSize) - 1);
    Resizer resizer = resizer(given);
    return (draw, canvas) ->
        resizer.to(
            Resizer.withShortSide(canvas.size(), sides.uniform(draw), Integer.MAX_VALUE),
            canvas.size());
  }
}
