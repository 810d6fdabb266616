package io.augstream.steps.flow;

import io.augstream.step.Arguments;
import io.augstream.step.Composite;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;
import java.util.List;

/** torchvision's {@code RandomApply}. */
public final class RandomApply extends StepDeclaration {
  private final Parameter<List<Step>> transforms =
      required("transforms", Kinds.steps(), "The steps, in order.");

  public RandomApply() {
    super("random_apply", "Runs all of its steps, or none.", 0.5);
  }

  @Override
  protected Step configure(Arguments given) {
    return Composite.sequence(given.get(transforms));
  }
}
