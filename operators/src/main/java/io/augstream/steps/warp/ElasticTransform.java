package io.augstream.steps.warp;

import io.augstream.step.Arguments;
import io.augstream.step.Kind;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Step;
import java.util.List;

/** torchvision's {@code ElasticTransform}. */
public final class ElasticTransform extends WarpingDeclaration {
  private static final Kind<List<Double>> PER_AXIS =
      Kinds.oneOrMore(Kinds.number(0, 10_000), 2)
          .described("a number from 0 to 10000, or [x, y] of such")
          .map(given -> List.of(given.get(0), given.get(given.size() - 1)));

  private final Parameter<List<Double>> alpha =
      optional(
          "alpha",
          PER_AXIS,
          50,
          "The strength: shifts are blurred noise in -1..1, times half of this, in pixels.");
  private final Parameter<List<Double>> sigma =
      optional("sigma", PER_AXIS, 5, "The blur's standard deviation, in pixels.");

  public ElasticTransform() {
    super("elastic_transform", "Shifts each pixel by smooth random noise.");
  }

  @Override
  protected Step configure(Arguments given) {
    double gainX = given.get(alpha).get(0) / 2;
    double gainY = given.get(alpha).get(1) / 2;
    double sigmaX = given.get(sigma).get(0);
    double sigmaY = given.get(sigma).get(1);
    Warper warper = warper(given);
    if (gainX == 0 && gainY == 0) {
      return Step.NOTHING;
    }
    return (draw, canvas) -> {
      SmoothField field = new SmoothField(canvas.size(), sigmaX, sigmaY);
      float[] dx = field.draw(draw, gainX);
      return warper.displace(field.columns(), field.rows(), dx, field.draw(draw, gainY));
    };
  }
}
