package io.augstream.steps.color;

import io.augstream.primitive.Filter;
import io.augstream.step.Arguments;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Range;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;
import java.util.List;

/** Albumentations' {@code CLAHE}. */
public final class Clahe extends StepDeclaration {
  private final Parameter<Range> clipLimit =
      optional(
          "clip_limit",
          Kinds.range(1, 256)
              .or(Kinds.number(1, 256).map(x -> new Range(1, x)).described("x for [1, x]")),
          List.of(1, 4),
          "The most that contrast may grow, as a factor.");
  private final Parameter<List<Integer>> grid =
      optional(
          "tile_grid_size",
          Kinds.listOf(Kinds.integer(1, 256), 2, 2),
          List.of(8, 8),
          "The tiles across, then down, as OpenCV takes them.");

  public Clahe() {
    super("clahe", "Equalises lightness tile by tile, with limited contrast.", 0.5);
  }

  @Override
  protected Step configure(Arguments given) {
    Range limit = given.get(clipLimit);
    int columns = given.get(grid).get(0);
    int rows = given.get(grid).get(1);
    return (draw, canvas) -> List.of(new Filter.Clahe(limit.uniform(draw), columns, rows));
  }
}
