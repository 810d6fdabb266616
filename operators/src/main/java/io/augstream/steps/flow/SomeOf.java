package io.augstream.steps.flow;

import io.augstream.step.Arguments;
import io.augstream.step.Composite;
import io.augstream.step.Draw;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.rng.sampling.PermutationSampler;

/** Albumentations' {@code SomeOf} and, with {@code shuffle}, its {@code RandomOrder}. */
public final class SomeOf extends StepDeclaration {
  /** Choices with replacement multiply when nested, so they are kept few. */
  private static final int MAX_CHOICES = 64;

  private final Parameter<List<Step>> transforms =
      required(
          "transforms",
          Kinds.steps()
              .where(steps -> !steps.isEmpty(), "a list of 1 to " + Kinds.MAX_STEPS + " steps"),
          "The steps to choose from, all as likely. One that is chosen still runs by its own `p`.");
  private final Parameter<Integer> n =
      optional("n", Kinds.integer(1, MAX_CHOICES), 1, "How many to choose.");
  private final Parameter<Boolean> replace =
      optional("replace", Kinds.bool(), false, "Whether a step may be chosen again.");
  private final Parameter<Boolean> shuffle =
      optional(
          "shuffle", Kinds.bool(), false, "Runs them in the order chosen, not the order written.");

  public SomeOf() {
    super("some_of", "Chooses a few of several steps.");
  }

  @Override
  protected Step configure(Arguments given) {
    List<Step> steps = given.get(transforms);
    boolean again = given.get(replace);
    boolean asWritten = !given.get(shuffle);
    int count = again ? given.get(n) : Math.min(given.get(n), steps.size());
    return Composite.upTo(
        count,
        steps,
        (draw, canvas) -> {
          int[] chosen =
              again
                  ? withReplacement(draw, steps.size(), count)
                  : new PermutationSampler(draw, steps.size(), count).sample();
          if (asWritten) {
            Arrays.sort(chosen);
          }
          List<Step> running = new ArrayList<>(count);
          for (int position : chosen) {
            running.add(steps.get(position));
          }
          return Composite.run(running, draw, canvas);
        });
  }

  private static int[] withReplacement(Draw draw, int among, int count) {
    int[] chosen = new int[count];
    Arrays.setAll(chosen, i -> draw.nextInt(among));
    return chosen;
  }
}
