package io.augstream.steps.resize;

import io.augstream.image.Size;
import io.augstream.step.Arguments;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** A resize that keeps the aspect and brings one side to a given length. */
public abstract class MaxSizeStep extends ResizingDeclaration {
  /** Stands for a side that {@code max_size_hw} leaves open. */
  private static final int OPEN = 0;

  private final Parameter<Optional<List<Integer>>> maxSize =
      optional(
          "max_size",
          Kinds.oneOrMore(Kinds.side(), Kinds.MAX_STEPS),
          "That side's length, or several to choose from.");
  private final Parameter<Optional<List<Integer>>> maxSizeHw =
      optional(
          "max_size_hw",
          Kinds.listOf(Kinds.side().orNull(OPEN), 2, 2)
              .where(
                  sides -> Collections.max(sides) != OPEN,
                  "[height, width] in whole pixels, of which one may be null"),
          "A length for each side, in place of `max_size`.");

  MaxSizeStep(String name, String summary) {
    super(name, summary);
  }

  /** Chooses between the factors that bring the height and the width to their lengths. */
  abstract double factor(double forHeight, double forWidth);

  @Override
  protected final Step configure(Arguments given) {
    if (given.get(maxSize).isPresent() == given.get(maxSizeHw).isPresent()) {
      throw new IllegalArgumentException("give one of 'max_size' and 'max_size_hw'");
    }
    List<List<Integer>> frames = new ArrayList<>(given.get(maxSizeHw).stream().toList());
    given.get(maxSize).orElse(List.of()).forEach(side -> frames.add(List.of(side, side)));
    Resizer resizer = resizer(given);
    return (draw, canvas) -> {
      List<Integer> frame = frames.get(draw.nextInt(frames.size()));
      Size from = canvas.size();
      return resizer.to(scaled(from, frame.get(0), frame.get(1)), from);
    };
  }

  private Size scaled(Size from, int height, int width) {
    double forHeight = (double) height / from.height();
    double forWidth = (double) width / from.width();
    double factor =
        height == OPEN ? forWidth : width == OPEN ? forHeight : factor(forHeight, forWidth);
    return from.scaled(factor);
  }

  /** Albumentations' {@code LongestMaxSize}. */
  public static final class LongestMaxSize extends MaxSizeStep {
    public LongestMaxSize() {
      super("longest_max_size", "Resizes the long side to a given length, and keeps the aspect.");
    }

    @Override
    double factor(double forHeight, double forWidth) {
      return Math.min(forHeight, forWidth);
    }
  }

  /** Albumentations' {@code SmallestMaxSize}. */
  public static final class SmallestMaxSize extends MaxSizeStep {
    public SmallestMaxSize() {
      super("smallest_max_size", "Resizes the short side to a given length, and keeps the aspect.");
    }

    @Override
    double factor(double forHeight, double forWidth) {
      return Math.max(forHeight, forWidth);
    }
  }
}
