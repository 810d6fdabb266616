package io.augstream.steps.filter;

import io.augstream.primitive.Blur;
import io.augstream.primitive.Filter;
import io.augstream.primitive.Primitive;
import io.augstream.step.Arguments;
import io.augstream.step.Draw;
import io.augstream.step.IntRange;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;
import java.util.Arrays;
import java.util.List;

/** A blur whose kernel's side is drawn from the odd numbers of {@code blur_limit}. */
public abstract class BlurStep extends StepDeclaration {
  private static final int MIN_SIDE = 3;

  /** Albumentations takes an even end up to the next odd number. */
  private final Parameter<IntRange> radii =
      optional(
          "blur_limit",
          Kinds.integer(MIN_SIDE, Kinds.MAX_KERNEL_SIDE)
              .map(x -> new IntRange(MIN_SIDE, x))
              .or(Kinds.intRange(MIN_SIDE, Kinds.MAX_KERNEL_SIDE).described("[low, high] of such"))
              .map(sides -> new IntRange(sides.low() / 2, sides.high() / 2)),
          List.of(3, 7),
          "The kernel's side, in odd pixels. One number x is [3, x].");

  BlurStep(String name, String summary) {
    super(name, summary, 0.5);
  }

  /** Makes the blur of a given side. */
  @FunctionalInterface
  interface Kernels {
    Primitive draw(Draw draw, int side);
  }

  abstract Kernels kernels(Arguments given);

  @Override
  protected final Step configure(Arguments given) {
    IntRange radius = given.get(radii);
    Kernels kernels = kernels(given);
    return (draw, canvas) -> List.of(kernels.draw(draw, 2 * radius.uniform(draw) + 1));
  }

  /** Albumentations' {@code Blur}. */
  public static final class BoxBlur extends BlurStep {
    public BoxBlur() {
      super("blur", "Takes the mean of a square around each pixel.");
    }

    @Override
    Kernels kernels(Arguments given) {
      return (draw, side) -> {
        float[] weights = new float[side];
        Arrays.fill(weights, 1f / side);
        return new Blur(weights, weights);
      };
    }
  }

  /** Albumentations' {@code MedianBlur}. */
  public static final class MedianBlur extends BlurStep {
    public MedianBlur() {
      super("median_blur", "Takes the median of a square around each pixel.");
    }

    @Override
    Kernels kernels(Arguments given) {
      return (draw, side) -> new Filter.Median(side);
    }
  }
}
