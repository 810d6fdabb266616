package io.augstream.steps.color;

import io.augstream.primitive.ColorMatrix;
import io.augstream.primitive.Measure;
import io.augstream.primitive.Pointwise;
import io.augstream.step.Arguments;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Range;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;
import java.util.List;

/** Albumentations' {@code RandomBrightnessContrast}. */
public final class RandomBrightnessContrast extends StepDeclaration {
  private final Parameter<Range> brightness =
      optional(
          "brightness_limit",
          Kinds.symmetricRange(10),
          List.of(-0.2, 0.2),
          "The offset, as a share of 255 or of the mean.");
  private final Parameter<Range> contrast =
      optional(
          "contrast_limit",
          Kinds.symmetricRange(10),
          List.of(-0.2, 0.2),
          "Levels are multiplied by 1 plus this.");
  private final Parameter<Boolean> byMax =
      optional(
          "brightness_by_max",
          Kinds.bool(),
          true,
          "False makes the offset a share of the image's mean level.");
  private final Parameter<Boolean> safeRange =
      optional(
          "ensure_safe_range",
          Kinds.bool(),
          false,
          "Limits gain and offset so that no level clips.");

  public RandomBrightnessContrast() {
    super(
        "random_brightness_contrast",
        "Multiplies every level by a gain, then adds an offset.",
        0.5);
  }

  @Override
  protected Step configure(Arguments given) {
    Range gains = given.get(contrast);
    Range shares = given.get(brightness);
    boolean ofMax = given.get(byMax);
    boolean safe = given.get(safeRange);
    return (draw, canvas) -> {
      Change change = new Change(1 + gains.uniform(draw), shares.uniform(draw), safe);
      return List.of(ofMax ? change.decide(255, 255, 255) : change);
    };
  }

  private record Change(double gain, double share, boolean safe) implements Measure.OfMeans {
    @Override
    public Pointwise decide(double red, double green, double blue) {
      double offset = share * (red + green + blue) / 3;
      double slope = gain;
      if (safe) {
        offset = Math.max(0, Math.min(255, offset));
        slope = Math.max(-offset / 255, Math.min(gain, 1 - offset / 255));
      }
      return ColorMatrix.linear(slope, offset + ColorMatrix.TRUNCATE);
    }
  }
}
