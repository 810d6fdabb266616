package io.augstream.steps.warp;

import io.augstream.image.Size;
import io.augstream.primitive.Displace;
import io.augstream.step.Arguments;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Step;
import io.augstream.steps.filter.Gaussian;
import java.util.List;
import java.util.function.Function;

/** Albumentations' {@code ElasticTransform}, whose own name torchvision's step has. */
public final class ElasticDistortion extends BorderModeDeclaration {
  private static final int APPROXIMATE_SIDE = 17;

  /** In pixels. OpenCV places samples to a 32nd of a pixel, so less moves nothing. */
  private static final float UNSEEN = 1 / 64f;

  private static final double EULER_GAMMA = 0.5772156649;

  private final Parameter<Double> alpha =
      optional(
          "alpha",
          Kinds.number(0, 100_000),
          1,
          "The strength: shifts are blurred noise in -1..1, times this, in pixels.");
  private final Parameter<Double> sigma =
      optional("sigma", Kinds.number(1, 10_000), 50, "The blur's standard deviation, in pixels.");
  private final Parameter<Boolean> approximate =
      optional(
          "approximate",
          Kinds.bool(),
          false,
          "Cuts the blur off at 17 pixels, for finer and larger shifts.");
  private final Parameter<Boolean> sameDxDy =
      optional("same_dxdy", Kinds.bool(), false, "Uses one field for both axes.");
  private final Parameter<Boolean> gaussian =
      optional(
          "noise_distribution",
          Kinds.word("gaussian", "uniform").map("gaussian"::equals),
          "gaussian",
          "Gaussian noise is scaled so that its peak is 1, which makes it the weaker.");
  private final Function<Arguments, Warper> warping = warper();

  public ElasticDistortion() {
    super(
        "elastic_distortion",
        "Shifts each pixel by smooth random noise, as Albumentations' ElasticTransform does.",
        0.5);
  }

  @Override
  protected Step configure(Arguments given) {
    double strength = given.get(alpha);
    double blur = given.get(approximate) ? sigmaOnceCut(given.get(sigma)) : given.get(sigma);
    int fields = given.get(sameDxDy) ? 1 : 2;
    boolean normal = given.get(gaussian);
    Warper warper = warping.apply(given);
    return (draw, canvas) -> {
      Size size = canvas.size();
      // The field's own noise has a deviation of one over the root of 3.
      double gain =
          normal ? strength * Math.sqrt(3) / expectedPeak(fields * size.pixels()) : strength;
      SmoothField field = new SmoothField(size, blur, blur);
      float[] dx = field.draw(draw, gain);
      float[] dy = fields == 1 ? dx : field.draw(draw, gain);
      boolean moves = Math.max(Displace.largest(dx), Displace.largest(dy)) >= UNSEEN;
      return moves ? warper.displace(field.columns(), field.rows(), dx, dy) : List.of();
    };
  }

  /** The sigma of the whole Gaussian that leaves as much of the noise as the cut one. */
  private static double sigmaOnceCut(double sigma) {
    double squares = 0;
    for (float weight : Gaussian.kernel(APPROXIMATE_SIDE, sigma)) {
      squares += weight * weight;
    }
    return 1 / (2 * Math.sqrt(Math.PI) * squares);
  }

  /** The mean of the largest magnitude among so many unit normals, by Gumbel's limit. */
  private static double expectedPeak(long count) {
    double log = StrictMath.log(2.0 * count);
    double leading = Math.sqrt(2 * log);
    return leading - (StrictMath.log(4 * Math.PI * log) - 2 * EULER_GAMMA) / (2 * leading);
  }
}
