package io.augstream.steps.warp;

import io.augstream.image.Matrix;
import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.primitive.Primitive;
import io.augstream.step.Arguments;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Range;
import io.augstream.step.Step;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Albumentations' {@code Affine}. {@code size} is our own. */
public final class Affine extends BorderModeDeclaration {
  /** Keeps a right angle's rounding from adding a row of fill. */
  private static final double SLACK = 1e-6;

  private final Parameter<AxisRanges> scale =
      optional(
          "scale",
          AxisRanges.kind(Kinds.number(0.001, 1000), 1),
          1,
          "The factor by which the image grows.");
  private final Parameter<Optional<AxisRanges>> translatePercent =
      optional(
          "translate_percent",
          AxisRanges.kind(Kinds.number(-100, 100), 0),
          "The shift right and down, as a share of the result's side: 0.1 is 10%.");
  private final Parameter<Optional<AxisRanges>> translatePx =
      optional(
          "translate_px",
          AxisRanges.kind(Kinds.number(-Kinds.MAX_SIDE, Kinds.MAX_SIDE), 0),
          "The shift in pixels, in place of `translate_percent`.");
  private final Parameter<Range> rotate =
      optional(
          "rotate",
          Kinds.rangeOrFixed(Kinds.number(-360, 360)),
          0,
          "Degrees anticlockwise. One number is a fixed angle.");
  private final Parameter<AxisRanges> shear =
      optional("shear", AxisRanges.kind(Kinds.number(-89, 89), 0), 0, "Degrees.");
  private final Parameter<Boolean> keepRatio =
      optional("keep_ratio", Kinds.bool(), false, "Scales both axes by one factor.");
  private final Parameter<Boolean> balancedScale =
      optional(
          "balanced_scale", Kinds.bool(), false, "Makes shrinking and growing equally likely.");
  private final Parameter<Boolean> fitOutput =
      optional("fit_output", Kinds.bool(), false, "Fits the canvas around the whole result.");
  private final Parameter<Optional<Size>> size =
      optional(
          "size",
          Kinds.size(),
          "A canvas of this size, centred on the image, in place of the image's own.");
  private final Function<Arguments, Warper> warping = warper();

  public Affine() {
    super("affine", "Scales, rotates, shears and shifts about the centre.", 0.5);
  }

  @Override
  protected Step configure(Arguments given) {
    AffineMaps maps = maps(given);
    Warper warper = warping.apply(given);
    Optional<Size> fixed = given.get(size);
    boolean fit = given.get(fitOutput);
    if (fit && fixed.isPresent()) {
      throw new IllegalArgumentException("give 'size' or 'fit_output', not both");
    }
    return (draw, canvas) -> {
      Size from = canvas.size();
      Size to = fixed.orElse(from);
      Matrix matrix = maps.draw(draw, from, to);
      if (to.equals(from)) {
        List<Primitive> inPlace = warper.through(matrix, from);
        if (!fit || inPlace.isEmpty()) {
          return inPlace;
        }

        Rect hull = hull(matrix, from);
        matrix = matrix.then(Matrix.translation(-hull.x(), -hull.y()));
        to = hull.size();
      }
      return warper.onto(to, matrix);
    };
  }

  private AffineMaps maps(Arguments given) {
    AxisRanges factors = given.get(scale);
    if (given.get(keepRatio) && !factors.x().equals(factors.y())) {
      throw new IllegalArgumentException("'keep_ratio' needs the same 'scale' for x and y");
    }
    if (given.get(translatePercent).isPresent() && given.get(translatePx).isPresent()) {
      throw new IllegalArgumentException("give 'translate_percent' or 'translate_px', not both");
    }
    AxisRanges shift =
        given.get(translatePercent).or(() -> given.get(translatePx)).orElse(AffineMaps.NONE);
    return new AffineMaps(
        factors,
        given.get(keepRatio),
        given.get(balancedScale),
        given.get(rotate),
        given.get(shear),
        shift,
        given.get(translatePx).isPresent());
  }

  /**
   * Albumentations' canvas: the pixels under the images of the first pixel's center, and of the
   * centers one past the last.
   */
  private static Rect hull(Matrix matrix, Size from) {
    double across = matrix.a() * from.width();
    double acrossDown = matrix.d() * from.width();
    double downAcross = matrix.b() * from.height();
    double down = matrix.e() * from.height();
    double x = matrix.mapX(0.5, 0.5) - 0.5;
    double y = matrix.mapY(0.5, 0.5) - 0.5;
    return Rect.between(
        first(x, across, downAcross),
        first(y, acrossDown, down),
        1 - first(-x, -across, -downAcross),
        1 - first(-y, -acrossDown, -down));
  }

  private static int first(double corner, double oneSide, double otherSide) {
    return (int) Math.floor(corner + Math.min(0, oneSide) + Math.min(0, otherSide) + SLACK);
  }
}
