package io.augstream.steps.filter;

import io.augstream.image.Rect;
import io.augstream.primitive.Noise;
import io.augstream.step.Arguments;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Range;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;
import java.util.List;

/** Albumentations' {@code GaussNoise}. */
public final class GaussNoise extends StepDeclaration {
  private final Parameter<Range> stdRange =
      optional(
          "std_range",
          Kinds.range(0, 1),
          List.of(0.2, 0.44),
          "The standard deviation, as a share of 255.");
  private final Parameter<Range> meanRange =
      optional("mean_range", Kinds.range(-1, 1), List.of(0, 0), "The mean, as a share of 255.");
  private final Parameter<Boolean> perChannel =
      optional("per_channel", Kinds.bool(), true, "False gives a pixel's channels the same noise.");

  public GaussNoise() {
    super("gauss_noise", "Adds normal noise, whose strength is drawn for each image.", 0.5);
  }

  @Override
  protected Step configure(Arguments given) {
    Range deviations = given.get(stdRange);
    Range means = given.get(meanRange);
    boolean apart = given.get(perChannel);
    return (draw, canvas) -> {
      float deviation = (float) (255 * deviations.uniform(draw));
      float mean = (float) (255 * means.uniform(draw));
      Rect all = canvas.size().bounds();
      return List.of(new Noise(draw.nextInt(), all, mean, deviation, deviation, deviation, apart));
    };
  }
}
