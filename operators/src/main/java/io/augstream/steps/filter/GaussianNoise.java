package io.augstream.steps.filter;

import io.augstream.primitive.Noise;
import io.augstream.step.Arguments;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;
import java.util.List;

/** torchvision's {@code GaussianNoise}. */
public final class GaussianNoise extends StepDeclaration {
  private final Parameter<Double> mean =
      optional("mean", Kinds.number(-1, 1), 0, "The noise's mean, as a share of 255.");
  private final Parameter<Double> sigma =
      optional("sigma", Kinds.number(0, 1), 0.1, "Its standard deviation, as a share of 255.");

  public GaussianNoise() {
    super("gaussian_noise", "Adds normal noise to each channel of each pixel.");
    optional(
        "clip",
        Kinds.bool().where(clips -> clips, "true, since colours clip after each step"),
        true,
        "Whether levels are kept within 0 to 255.");
  }

  @Override
  protected Step configure(Arguments given) {
    float shift = (float) (255 * given.get(mean));
    float spread = (float) (255 * given.get(sigma));
    if (shift == 0 && spread == 0) {
      return Step.NOTHING;
    }
    return (draw, canvas) ->
        List.of(
            new Noise(draw.nextInt(), canvas.size().bounds(), shift, spread, spread, spread, true));
  }
}
