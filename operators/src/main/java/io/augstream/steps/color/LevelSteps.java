package io.augstream.steps.color;

import io.augstream.primitive.ToneCurve;
import io.augstream.step.Arguments;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Range;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The steps that change each level by a rule with one setting. */
public final class LevelSteps {
  private LevelSteps() {}

  /** torchvision's {@code RandomPosterize}. */
  public static final class RandomPosterize extends StepDeclaration {
    private final Parameter<Integer> bits =
        required("bits", Kinds.integer(0, 8), "How many to keep.");

    public RandomPosterize() {
      super("random_posterize", "Keeps only the highest bits of each level.", 0.5);
    }

    @Override
    protected Step configure(Arguments given) {
      return Step.fixed(Colors.posterize(given.get(bits)));
    }
  }

  /** torchvision's {@code RandomSolarize}. */
  public static final class RandomSolarize extends StepDeclaration {
    private final Parameter<Double> threshold =
        required(
            "threshold",
            // Recipes for float images say 0.5, which on bytes would invert everything.
            Kinds.number(0, 255)
                .where(
                    level -> level == 0 || level >= 1, "a level from 0 to 255, not a share of 255"),
            "The lowest level that is inverted.");

    public RandomSolarize() {
      super("random_solarize", "Inverts the levels from a threshold up.", 0.5);
    }

    @Override
    protected Step configure(Arguments given) {
      return Step.fixed(Colors.solarize(given.get(threshold)));
    }
  }

  /** Albumentations' {@code RandomGamma}. */
  public static final class RandomGamma extends StepDeclaration {
    private static final double[] LOGARITHMS =
        IntStream.range(0, 256).mapToDouble(level -> StrictMath.log(level / 255.0)).toArray();

    /** Keeps truncation from losing a level where the power is whole. */
    private static final double SLACK = 1e-9;

    private final Parameter<Range> limit =
        optional(
            "gamma_limit",
            Kinds.range(1, 10_000),
            List.of(80, 120),
            "The power, times 100. Above 100 it darkens.");

    public RandomGamma() {
      super("random_gamma", "Raises every level, as a share of 255, to a power.", 0.5);
    }

    @Override
    protected Step configure(Arguments given) {
      Range percent = given.get(limit);
      return (draw, canvas) -> {
        double power = percent.uniform(draw) / 100;
        int[] levels = new int[256];
        Arrays.setAll(
            levels, level -> (int) (255 * StrictMath.exp(power * LOGARITHMS[level]) + SLACK));
        return List.of(ToneCurve.of(level -> levels[level]));
      };
    }
  }
}
