package io.augstream.step;

import io.augstream.primitive.Primitive;
import java.util.List;

/** A step that runs with probability {@code p}, and otherwise changes nothing. */
public record Chance(Step step, double p) implements Step {
  /** The bare step, if it always runs. */
  public Step simplified() {
    return p == 1 ? step : this;
  }

  @Override
  public List<Primitive> draw(Draw draw, Canvas canvas) {
    return draw.chance(p) ? step.draw(draw, canvas) : List.of();
  }

  @Override
  public int outputs() {
    return step.outputs();
  }

  @Override
  public boolean takesPartners() {
    return step.takesPartners();
  }

  @Override
  public int mixedLabels() {
    return step.mixedLabels();
  }
}
