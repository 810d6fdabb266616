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

/** Albumentations' {@code RandomGamma}. */
public final class RandomGamma extends StepDeclaration {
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
