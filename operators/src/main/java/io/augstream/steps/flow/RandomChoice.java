package io.augstream.steps.flow;

import io.augstream.step.Arguments;
import io.augstream.step.Composite;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;
import io.augstream.step.Weights;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** torchvision's {@code RandomChoice}. */
public final class RandomChoice extends StepDeclaration {
  private final Parameter<List<Step>> transforms =
      required("transforms", Kinds.steps(), "The steps. The one chosen still has its own `p`.");
  private final Parameter<Optional<Weights>> p =
      optional("p", Kinds.weights(), "A weight for each step. All are equal by default.");

  public RandomChoice() {
    super("random_choice", "Runs one of its steps.");
  }

  @Override
  protected Step configure(Arguments given) {
    List<Step> steps = given.get(transforms);
    if (steps.isEmpty()) {
      throw new IllegalArgumentException("'transforms' needs a step to choose");
    }
    Weights weights =
        given.get(p).orElseGet(() -> new Weights(Collections.nCopies(steps.size(), 1.0)));
    if (weights.size() != steps.size()) {
      throw new IllegalArgumentException(
          "'p' has %d weights for %d steps".formatted(weights.size(), steps.size()));
    }
    return Composite.upTo(
        1, steps, (draw, canvas) -> steps.get(weights.pick(draw)).draw(draw, canvas));
  }
}
