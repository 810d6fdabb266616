package io.augstream.steps.color;

import io.augstream.primitive.HsvShift;
import io.augstream.step.Arguments;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Range;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;
import java.util.List;

/** YOLOv5's HSV multipliers. */
public final class HsvGain extends StepDeclaration {
  /** A multiplied hue moves in proportion to itself; this is the wheel's mean hue, in turns. */
  private static final double MEAN_HUE = 0.5;

  private final Parameter<Range> hue =
      optional(
          "hue",
          Kinds.symmetricRange(1),
          0,
          "Turns every hue as far as a gain of 1 plus this turns cyan: 0.015 is 2.7 degrees.");
  private final Parameter<Range> saturation =
      optional(
          "saturation", Kinds.symmetricRange(1), 0, "Saturation is multiplied by 1 plus this.");
  private final Parameter<Range> value =
      optional("value", Kinds.symmetricRange(1), 0, "Value is multiplied by 1 plus this.");

  public HsvGain() {
    super("hsv_gain", "Multiplies saturation and value, and turns the hue.");
  }

  @Override
  protected Step configure(Arguments given) {
    Range hues = given.get(hue);
    Range saturations = given.get(saturation);
    Range values = given.get(value);
    return (draw, canvas) -> {
      float turn = (float) (MEAN_HUE * hues.uniform(draw));
      float richer = (float) (1 + saturations.uniform(draw));
      return List.of(new HsvShift(turn, richer, 0, (float) (1 + values.uniform(draw)), 0));
    };
  }
}
