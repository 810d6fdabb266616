package io.augstream.steps.policy;

import io.augstream.step.Arguments;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Step;
import io.augstream.steps.warp.Warper;
import io.augstream.steps.warp.WarpingDeclaration;

/** torchvision's {@code TrivialAugmentWide}. */
public final class TrivialAugmentWide extends WarpingDeclaration {
  private final Parameter<Integer> numMagnitudeBins =
      optional("num_magnitude_bins", Kinds.integer(2, 1000), 31, "How many strengths there are.");

  public TrivialAugmentWide() {
    super("trivial_augment_wide", "Runs one of 14 operations, at a random strength.");
  }

  @Override
  protected Step configure(Arguments given) {
    int bins = given.get(numMagnitudeBins);
    Warper warper = warper(given);
    return (draw, canvas) -> {
      Operation operation = Strengths.FOURTEEN.get(draw.nextInt(Strengths.FOURTEEN.size()));
      return Strengths.WIDE.draw(operation, draw.nextInt(bins), bins, draw, canvas.size(), warper);
    };
  }
}
