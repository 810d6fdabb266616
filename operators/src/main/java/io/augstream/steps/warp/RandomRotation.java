package io.augstream.steps.warp;

import io.augstream.image.Matrix;
import io.augstream.image.Size;
import io.augstream.step.Arguments;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Range;
import io.augstream.step.Step;

/** torchvision's {@code RandomRotation}. */
public final class RandomRotation extends WarpingDeclaration {
  /** Keeps a corner that lies on a pixel edge, but for rounding, from adding a pixel. */
  private static final double SLACK = 1e-4;

  private final Parameter<Range> degrees =
      required(
          "degrees",
          Kinds.symmetricRange(Kinds.NO_LIMIT),
          "The angle, anticlockwise, drawn uniformly.");
  private final Parameter<Boolean> expand =
      optional("expand", Kinds.bool(), false, "Grows the canvas to hold the whole turned image.");
  private final Parameter<Pivot> center =
      optional("center", Pivot.KIND, null, "What it turns about, in place of the middle.");

  public RandomRotation() {
    super("random_rotation", "Turns by a random angle.");
  }

  @Override
  protected Step configure(Arguments given) {
    Range angles = given.get(degrees);
    boolean expands = given.get(expand);
    Pivot pivot = given.get(center);
    Warper warper = warper(given);
    return (draw, canvas) -> {
      Size input = canvas.size();
      double angle = angles.uniform(draw);
      Matrix turn = pivot.about(input, Matrix.rotation(angle));
      if (!expands || angle % 180 == 0) {
        return warper.through(turn, input);
      }
      Size output =
          angle % 90 == 0 && pivot == Pivot.MIDDLE
              ? input.transposed()
              : hull(turn.inverse(), input);
      Matrix recentered =
          turn.then(
              Matrix.translation(
                  (output.width() - input.width()) / 2.0,
                  (output.height() - input.height()) / 2.0));
      return warper.onto(output, recentered);
    };
  }

  /** The whole pixels that the mapped canvas touches. torchvision measures the inverse turn. */
  private static Size hull(Matrix map, Size size) {
    return new Size(
        span(map.c(), map.a() * size.width(), map.b() * size.height()),
        span(map.f(), map.d() * size.width(), map.e() * size.height()));
  }

  private static int span(double origin, double across, double down) {
    double low = origin + Math.min(0, across) + Math.min(0, down);
    double high = origin + Math.max(0, across) + Math.max(0, down);
    return (int) (Math.ceil(high - SLACK) - Math.floor(low + SLACK));
  }
}
