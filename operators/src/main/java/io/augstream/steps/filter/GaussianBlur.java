package io.augstream.steps.filter;

import io.augstream.primitive.Blur;
import io.augstream.primitive.Primitive;
import io.augstream.step.Arguments;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Range;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;
import java.util.List;

/** torchvision's {@code GaussianBlur}. */
public final class GaussianBlur extends StepDeclaration {
  private final Parameter<List<Integer>> kernelSize =
      required(
          "kernel_size",
          Kinds.oneOrMore(Kinds.integer(1, Kinds.MAX_KERNEL_SIDE), 2)
              .where(
                  sides -> sides.stream().allMatch(side -> side % 2 == 1),
                  "an odd number from 1 to "
                      + Kinds.MAX_KERNEL_SIDE
                      + ", or [width, height] of such"),
          "Where the kernel is cut off. Width comes first, as in torchvision.");
  private final Parameter<Range> sigma =
      optional(
          "sigma",
          Kinds.rangeOrFixed(Kinds.positive(Kinds.NO_LIMIT)),
          List.of(0.1, 2),
          "The standard deviation in pixels, drawn uniformly.");

  public GaussianBlur() {
    super("gaussian_blur", "Blurs, with the image mirrored past its edges.");
  }

  @Override
  protected Step configure(Arguments given) {
    List<Integer> sides = given.get(kernelSize);
    int width = sides.get(0);
    int height = sides.get(sides.size() - 1);
    Range sigmas = given.get(sigma);
    return sigmas.low() == sigmas.high()
        ? Step.fixed(blur(width, height, sigmas.low()))
        : (draw, canvas) -> blur(width, height, sigmas.uniform(draw));
  }

  private static List<Primitive> blur(int width, int height, double sigma) {
    float[] horizontal = Gaussian.kernel(width, sigma);
    float[] vertical = height == width ? horizontal : Gaussian.kernel(height, sigma);
    return horizontal.length == 1 && vertical.length == 1
        ? List.of()
        : List.of(new Blur(horizontal, vertical));
  }
}
