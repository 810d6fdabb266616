package io.augstream.steps.color;

import io.augstream.primitive.Primitive;
import io.augstream.step.Arguments;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** torchvision's {@code RandomPhotometricDistort}, from the SSD detector. */
public final class RandomPhotometricDistort extends StepDeclaration {
  private final Parameter<Jitter> brightness =
      optional("brightness", Jitter.BRIGHTNESS, List.of(0.875, 1.125), "As in `color_jitter`.");
  private final Parameter<Jitter> contrast =
      optional(
          "contrast",
          Jitter.CONTRAST,
          List.of(0.5, 1.5),
          "As in `color_jitter`. A coin toss puts it before saturation or after hue.");
  private final Parameter<Jitter> saturation =
      optional("saturation", Jitter.SATURATION, List.of(0.5, 1.5), "As in `color_jitter`.");
  private final Parameter<Jitter> hue =
      optional("hue", Jitter.HUE, List.of(-0.05, 0.05), "As in `color_jitter`.");
  private final Parameter<Double> p =
      optional("p", Kinds.probability(), 0.5, "The chance of each of the five changes.");

  public RandomPhotometricDistort() {
    super(
        "random_photometric_distort",
        "May change brightness, contrast, saturation and hue, and then shuffle the channels.");
  }

  @Override
  protected Step configure(Arguments given) {
    List<Jitter> early = Stream.of(brightness, contrast, saturation, hue).map(given::get).toList();
    List<Jitter> late = Stream.of(brightness, saturation, hue, contrast).map(given::get).toList();
    double chance = given.get(p);
    return (draw, canvas) -> {
      List<Primitive> changes = new ArrayList<>(5);
      for (Jitter jitter : draw.nextBoolean() ? early : late) {
        if (draw.chance(chance) && !jitter.isIdle()) {
          changes.add(jitter.draw(draw));
        }
      }
      if (draw.chance(chance)) {
        changes.addAll(Colors.shuffledChannels(draw));
      }
      return changes;
    };
  }
}
