package io.augstream.steps.color;

import io.augstream.primitive.Primitive;
import io.augstream.step.Arguments;
import io.augstream.step.Parameter;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.rng.sampling.ArraySampler;

/** torchvision's {@code ColorJitter}. */
public final class ColorJitter extends StepDeclaration {
  private final List<Parameter<Jitter>> properties =
      List.of(
          optional("brightness", Jitter.BRIGHTNESS, null, "The factor on every level."),
          optional(
              "contrast", Jitter.CONTRAST, null, "The factor on distances from the mean grey."),
          optional(
              "saturation",
              Jitter.SATURATION,
              null,
              "The factor on distances from a pixel's grey."),
          optional("hue", Jitter.HUE, null, "The shift, in whole turns of the colour wheel."));

  public ColorJitter() {
    super(
        "color_jitter",
        "Changes brightness, contrast, saturation and hue by uniform amounts, in a random order.");
  }

  @Override
  protected Step configure(Arguments given) {
    List<Jitter> jitters =
        properties.stream().map(given::get).filter(jitter -> !jitter.isIdle()).toList();
    return (draw, canvas) -> {
      Primitive[] changes = new Primitive[jitters.size()];
      for (int i = 0; i < changes.length; i++) {
        changes[i] = jitters.get(i).draw(draw);
      }
      return Arrays.asList(ArraySampler.shuffle(draw, changes));
    };
  }
}
