package io.augstream.steps.filter;

import io.augstream.primitive.Convolution;
import io.augstream.step.Arguments;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Range;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;
import java.util.Arrays;
import java.util.List;

/** Albumentations' {@code Sharpen}. */
public final class Sharpen extends StepDeclaration {
  private final Parameter<Range> alpha =
      optional(
          "alpha", Kinds.range(0, 1), List.of(0.2, 0.5), "How much of the sharpened image shows.");
  private final Parameter<Range> lightness =
      optional(
          "lightness",
          Kinds.range(0, 100),
          List.of(0.5, 1),
          "The sharpened image's gain, with method `kernel`.");
  private final Parameter<Boolean> unsharp =
      optional(
          "method",
          Kinds.word("kernel", "gaussian").map("gaussian"::equals),
          "kernel",
          "A 3 x 3 Laplacian, or an unsharp mask.");
  private final Parameter<Integer> kernelSize =
      optional(
          "kernel_size",
          Kinds.integer(3, 63),
          5,
          "The unsharp mask's side; an even one grows by 1.");
  private final Parameter<Double> sigma =
      optional(
          "sigma", Kinds.positive(1000), 1, "The unsharp mask's standard deviation, in pixels.");

  public Sharpen() {
    super("sharpen", "Strengthens edges.", 0.5);
  }

  @Override
  protected Step configure(Arguments given) {
    Range amounts = given.get(alpha);
    if (given.get(unsharp)) {
      float[] blur = Gaussian.kernel(given.get(kernelSize) | 1, given.get(sigma));
      return (draw, canvas) -> List.of(unsharpMask(amounts.uniform(draw), blur));
    }
    Range gains = given.get(lightness);
    return (draw, canvas) -> List.of(laplacian(amounts.uniform(draw), gains.uniform(draw)));
  }

  private static Convolution laplacian(double amount, double gain) {
    float[] weights = new float[9];
    Arrays.fill(weights, (float) -amount);
    weights[4] = (float) (1 + amount * (7 + gain));
    return new Convolution(3, weights, false);
  }

  private static Convolution unsharpMask(double amount, float[] blur) {
    int side = blur.length;
    float[] weights = new float[side * side];
    for (int i = 0; i < weights.length; i++) {
      weights[i] = (float) (-amount * blur[i / side] * blur[i % side]);
    }
    weights[weights.length / 2] += (float) (1 + amount);
    return new Convolution(side, weights, false);
  }
}
