package io.augstream.steps.resize;

import io.augstream.image.Size;
import io.augstream.step.Arguments;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Step;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** torchvision's {@code Resize}. */
public final class ResizeStep extends ResizingDeclaration {
  private final Parameter<Optional<List<Integer>>> size =
      optional(
          "size",
          Kinds.oneOrMore(Kinds.side(), 2).described(Kinds.size().description()),
          "The short side, keeping the aspect, or the exact size. Needed unless `max_size` is given.");
  private final Parameter<Optional<Integer>> maxSize =
      optional("max_size", Kinds.side(), "A cap on the long side; with no `size`, the long side.");

  public ResizeStep() {
    super("resize", "Resizes to a short side, a long side or an exact size.");
  }

  @Override
  protected Step configure(Arguments given) {
    UnaryOperator<Size> output = output(given.get(size).orElse(List.of()), given.get(maxSize));
    Resizer resizer = resizer(given);
    return (draw, canvas) -> resizer.to(output.apply(canvas.size()), canvas.size());
  }

  private static UnaryOperator<Size> output(List<Integer> sides, Optional<Integer> max) {
    if (sides.isEmpty()) {
      int longSide =
          max.orElseThrow(() -> new IllegalArgumentException("give 'size' or 'max_size'"));
      return input -> Resizer.withLongSide(input, longSide);
    }
    if (sides.size() == 2) {
      if (max.isPresent()) {
        throw new IllegalArgumentException(
            "'max_size' needs 'size' to be one number, the short side");
      }
      Size exact = new Size(sides.get(1), sides.get(0));
      return input -> exact;
    }
    int shortSide = sides.get(0);
    int cap = max.orElse(Integer.MAX_VALUE);
    if (cap <= shortSide) {
      throw new IllegalArgumentException("'max_size' must be above 'size'");
    }
    return input -> Resizer.withShortSide(input, shortSide, cap);
  }
}
