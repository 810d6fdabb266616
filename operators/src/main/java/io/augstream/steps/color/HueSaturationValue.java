package io.augstream.steps.color;

import io.augstream.primitive.HsvShift;
import io.augstream.step.Arguments;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Range;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;
import java.util.List;

/** Albumentations' {@code HueSaturationValue}, in OpenCV's 8-bit units. */
public final class HueSaturationValue extends StepDeclaration {
  private static final int HUES = 180;

  private final Parameter<Range> hue =
      optional(
          "hue_shift_limit",
          Kinds.symmetricRange(360),
          List.of(-20, 20),
          "Added to the hue, of which a full turn has 180.");
  private final Parameter<Range> saturation =
      optional(
          "sat_shift_limit",
          Kinds.symmetricRange(255),
          List.of(-30, 30),
          "Added to the saturation, which runs to 255. Grey stays grey.");
  private final Parameter<Range> value =
      optional(
          "val_shift_limit",
          Kinds.symmetricRange(255),
          List.of(-20, 20),
          "Added to the value, which runs to 255.");

  public HueSaturationValue() {
    super("hue_saturation_value", "Shifts hue, saturation and value.", 0.5);
  }

  @Override
  protected Step configure(Arguments given) {
    Range hues = given.get(hue);
    Range saturations = given.get(saturation);
    Range values = given.get(value);
    return (draw, canvas) -> {
      // Whole units, rounded as Albumentations' byte arithmetic rounds them.
      int turn = Math.floorMod((int) Math.floor(hues.uniform(draw)), HUES);
      int richer = (int) saturations.uniform(draw);
      int brighter = (int) values.uniform(draw);
      return turn == 0 && richer == 0 && brighter == 0
          ? List.of()
          : List.of(new HsvShift((float) turn / HUES, 1, richer / 255f, 1, brighter / 255f));
    };
  }
}
