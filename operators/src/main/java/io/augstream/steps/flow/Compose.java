package io.augstream.steps.flow;

import io.augstream.step.Arguments;
import io.augstream.step.Composite;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;
import java.util.List;

/** torchvision's {@code Compose}. */
public final class Compose extends StepDeclaration {
  private final Parameter<List<Step>> transforms =
      required("transforms", Kinds.steps(), "The steps. With none, it changes nothing.");

  public Compose() {
    super("compose", "Runs steps in order, as one step.");
  }

  @Override
  protected Step configure(Arguments given) {
    return Composite.sequence(given.get(transforms));
  }
}
