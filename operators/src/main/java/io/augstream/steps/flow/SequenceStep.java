package io.augstream.steps.flow;

import io.augstream.step.Arguments;
import io.augstream.step.Composite;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;
import java.util.List;

/** The steps that run all of their steps in order. */
public abstract class SequenceStep extends StepDeclaration {
  private final Parameter<List<Step>> transforms;

  SequenceStep(String name, String summary, double defaultP, String doc) {
    super(name, summary, defaultP);
    transforms = required("transforms", Kinds.steps(), doc);
  }

  @Override
  protected final Step configure(Arguments given) {
    return Composite.sequence(given.get(transforms));
  }

  /** torchvision's {@code Compose}. */
  public static final class Compose extends SequenceStep {
    public Compose() {
      super(
          "compose",
          "Runs steps in order, as one step.",
          1,
          "The steps. With none, it changes nothing.");
    }
  }

  /** torchvision's {@code RandomApply}. */
  public static final class RandomApply extends SequenceStep {
    public RandomApply() {
      super("random_apply", "Runs all of its steps, or none.", 0.5, "The steps, in order.");
    }
  }
}
