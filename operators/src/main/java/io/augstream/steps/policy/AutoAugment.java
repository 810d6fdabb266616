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

/** torchvision's {@code AutoAugment}. */
public final class AutoAugment extends WarpingDeclaration {
  private static final int BINS = 10;

  private final Parameter<LearnedPolicy> policy =
      optional(
          "policy",
          Kinds.choice(LearnedPolicy.values()),
          "imagenet",
          "The data it was learned on.");

  public AutoAugment() {
    super("auto_augment", "Runs one of 25 learned pairs of operations.");
  }

  @Override
  protected Step configure(Arguments given) {
    List<List<LearnedPolicy.Move>> pairs = given.get(policy).pairs();
    Warper warper = warper(given);
    return (draw, canvas) -> {
      List<Primitive> drawn = new ArrayList<>(2);
      for (LearnedPolicy.Move move : pairs.get(draw.nextInt(pairs.size()))) {
        if (draw.chance(move.p())) {
          drawn.addAll(
              Strengths.STANDARD.draw(
                  move.operation(), move.bin(), BINS, draw, canvas.size(), warper));
        }
      }
      return drawn;
    };
  }
}
