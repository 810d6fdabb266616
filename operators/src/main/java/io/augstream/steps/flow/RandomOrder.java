package io.augstream.steps.flow;

import io.augstream.step.Arguments;
import io.augstream.step.Composite;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.rng.sampling.ArraySampler;

/** torchvision's {@code RandomOrder}. */
public final class RandomOrder extends StepDeclaration {
  private final Parameter<List<Step>> transforms =
      required("transforms", Kinds.steps(), "The steps.");

  public RandomOrder() {
    super("random_order", "Runs all of its steps, in a random order.");
  }

  @Override
  protected Step configure(Arguments given) {
    List<Step> steps = given.get(transforms);
    return Composite.eachOnce(
        steps,
        (draw, canvas) ->
            Composite.run(
                Arrays.asList(ArraySampler.shuffle(draw, steps.toArray(Step[]::new))),
                draw,
                canvas));
  }
}
