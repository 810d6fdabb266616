package io.augstream.steps.crop;

import io.augstream.image.Rgb;
import io.augstream.primitive.Border;
import io.augstream.step.Arguments;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.StepDeclaration;

/** A step with torchvision's {@code fill} and {@code padding_mode}. */
abstract class PaddingDeclaration extends StepDeclaration {
  private final Parameter<Border.Mode> mode =
      optional(
          "padding_mode",
          Kinds.choice(Border.Mode.values()),
          "constant",
          "What the padding shows: `fill`, the edge pixel, or a mirror image without the edge pixel (`reflect`) or with it (`symmetric`).");
  private final Parameter<Rgb> fill = fill();
  private final Parameter<Integer> fillMask = fillMask();

  PaddingDeclaration(String name, String summary) {
    super(name, summary);
  }

  final Border border(Arguments given) {
    return new Border(given.get(mode), given.get(fill), given.get(fillMask));
  }
}
