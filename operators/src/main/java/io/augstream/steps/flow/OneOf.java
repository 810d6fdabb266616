package io.augstream.steps.flow;

import io.augstream.step.Arguments;
import io.augstream.step.Chance;
import io.augstream.step.Composite;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;
import io.augstream.step.Weights;
import java.util.List;

/** Albumentations' {@code OneOf}. */
public final class OneOf extends StepDeclaration {
  private final Parameter<List<Chance>> transforms =
      required(
          "transforms",
          Kinds.weightedSteps(),
          "The steps to choose from. Each one's `p` is its weight.");

  public OneOf() {
    super("one_of", "Runs exactly one of several steps.", 0.5);
  }

  @Override
  protected Step configure(Arguments given) {
    List<Chance> choices = given.get(transforms);
    Weights weights = new Weights(choices.stream().map(Chance::p).toList());
    return Composite.upTo(
        1, choices, (draw, canvas) -> choices.get(weights.pick(draw)).step().draw(draw, canvas));
  }
}
