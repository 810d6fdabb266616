package io.augstream.steps.resize;

import io.augstream.image.Size;
import io.augstream.step.Arguments;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Step;
import java.util.List;

/** torchvision's {@code RandomShortestSize}. */
public final class RandomShortestSize extends ResizingDeclaration {
  private final Parameter<List<Integer>> minSize =
      required("min_size", Kinds.oneOrMore(Kinds.side(), 4096), "The short sides to choose from.");
  private final Parameter<Integer> maxSize =
      optional("max_size", Kinds.side().orNull(Integer.MAX_VALUE), null, "A cap on the long side.");

  public RandomShortestSize() {
    super("random_shortest_size", "Resizes the short side to one of a list, keeping the aspect.");
  }

  @Override
  protected Step configure(Arguments given) {
    List<Integer> sides = given.get(minSize);
    double cap = given.get(maxSize);
    Resizer resizer = resizer(given);
    return (draw, canvas) -> {
      Size input = canvas.size();
      double side = sides.get(draw.nextInt(sides.size()));
      double factor = Math.min(side / input.shortSide(), cap / input.longSide());
      return resizer.to(input.scaledTruncating(factor), input);
    };
  }
}
