package io.augstream.steps.policy;

import io.augstream.primitive.Primitive;
import io.augstream.step.Arguments;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Step;
import io.augstream.steps.warp.Warper;
import io.augstream.steps.warp.WarpingDeclaration;
import java.util.ArrayList;
import java.util.List;

/** torchvision's {@code RandAugment}. */
public final class RandAugment extends WarpingDeclaration {
  private final Parameter<Integer> numOps =
      optional("num_ops", Kinds.integer(0, 32), 2, "How many operations, drawn with replacement.");
  private final Parameter<Integer> magnitude =
      optional("magnitude", Kinds.integer(0, 999), 9, "The strength's bin, counted from 0.");
  private final Parameter<Integer> numMagnitudeBins =
      optional("num_magnitude_bins", Kinds.integer(2, 1000), 31, "How many strengths there are.");

  public RandAugment() {
    super("rand_augment", "Runs a few of 14 operations, at one strength.");
  }

  @Override
  protected Step configure(Arguments given) {
    int count = given.get(numOps);
    int bin = given.get(magnitude);
    int bins = given.get(numMagnitudeBins);
    if (bin >= bins) {
      throw new IllegalArgumentException("'magnitude' must be below 'num_magnitude_bins', " + bins);
    }
    Warper warper = warper(given);
    return (draw, canvas) -> {
      List<Primitive> drawn = new ArrayList<>(count);
      for (int i = 0; i < count; i++) {
        Operation operation = Strengths.FOURTEEN.get(draw.nextInt(Strengths.FOURTEEN.size()));
        drawn.addAll(Strengths.STANDARD.draw(operation, bin, bins, draw, canvas.size(), warper));
      }
      return drawn;
    };
  }
}
