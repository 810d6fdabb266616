package io.augstream.steps.warp;

import io.augstream.image.Matrix;
import io.augstream.image.Size;
import io.augstream.step.Arguments;
import io.augstream.step.Kind;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Range;
import io.augstream.step.Step;
import java.util.List;

/** torchvision's {@code RandomAffine}. */
public final class RandomAffine extends WarpingDeclaration {
  private static final double MAX_SHEAR = 89;
  private static final Range ZERO = new Range(0, 0);

  private final Parameter<Range> degrees =
      required(
          "degrees",
          Kinds.symmetricRange(Kinds.NO_LIMIT),
          "The angle, clockwise, drawn uniformly.");
  private final Parameter<List<Double>> translate =
      optional(
          "translate",
          Kinds.listOf(Kinds.number(0, 1), 2, 2).orNull(List.of(0.0, 0.0)),
          null,
          "The greatest shift either way, as [x, y] shares of the sides. Shifts are whole pixels.");
  private final Parameter<Range> scale =
      optional(
          "scale",
          Kinds.range(0.001, 1000).orNull(new Range(1, 1)),
          null,
          "The magnification, drawn uniformly.");
  private final Parameter<Shear> shear =
      optional(
          "shear",
          shearKind().orNull(new Shear(ZERO, ZERO)),
          null,
          "The slant in degrees, drawn uniformly. One range slants along x only.");
  private final Parameter<Pivot> center =
      optional("center", Pivot.KIND, null, "What stays in place, instead of the middle.");

  public RandomAffine() {
    super("random_affine", "Shears, scales, turns and shifts, on a canvas of the same size.");
  }

  private record Shear(Range x, Range y) {}

  private static Kind<Shear> shearKind() {
    Kind<Shear> both =
        Kinds.listOf(Kinds.number(-MAX_SHEAR, MAX_SHEAR), 4, 4)
            .where(
                ends -> ends.get(0) <= ends.get(1) && ends.get(2) <= ends.get(3),
                "[x low, x high, y low, y high]")
            .map(e -> new Shear(new Range(e.get(0), e.get(1)), new Range(e.get(2), e.get(3))));
    return Kinds.symmetricRange(MAX_SHEAR).map(x -> new Shear(x, ZERO)).or(both);
  }

  @Override
  protected Step configure(Arguments given) {
    Range angles = given.get(degrees);
    double reachX = given.get(translate).get(0);
    double reachY = given.get(translate).get(1);
    Range scales = given.get(scale);
    Shear shears = given.get(shear);
    Pivot pivot = given.get(center);
    Warper warper = warper(given);
    return (draw, canvas) -> {
      Size size = canvas.size();
      double factor = scales.uniform(draw);
      double x = slope(shears.x().uniform(draw));
      double y = slope(shears.y().uniform(draw));
      // The slant along x, then that along y, then the scale.
      Matrix map = Matrix.affine(factor, factor * x, 0, factor * y, factor * (1 + x * y), 0);
      Matrix turned = pivot.about(size, map.then(Matrix.rotation(-angles.uniform(draw))));
      Matrix shift =
          Matrix.translation(
              Math.rint(size.width() * draw.uniform(-reachX, reachX)),
              Math.rint(size.height() * draw.uniform(-reachY, reachY)));
      return warper.through(turned.then(shift), size);
    };
  }

  private static double slope(double degrees) {
    return degrees == 0 ? 0 : -StrictMath.tan(Math.toRadians(degrees));
  }
}
