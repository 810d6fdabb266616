package io.augstream.steps.warp;

import io.augstream.image.Rgb;
import io.augstream.primitive.Border;
import io.augstream.primitive.Sampling;
import io.augstream.step.Arguments;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.StepDeclaration;
import java.util.function.Function;

/** A step with Albumentations' {@code border_mode}, {@code fill} and {@code fill_mask}. */
public abstract class BorderModeDeclaration extends StepDeclaration {
  protected BorderModeDeclaration(String name, String summary, double defaultP) {
    super(name, summary, defaultP);
  }

  /** Declares {@code interpolation} and the {@link #border()}, to be read as one. */
  final Function<Arguments, Warper> warper() {
    Parameter<Sampling> interpolation = interpolation();
    Function<Arguments, Border> border = border();
    return given -> new Warper(given.get(interpolation), border.apply(given));
  }

  /** Declares {@code border_mode}, {@code fill} and {@code fill_mask}, to be read as one. */
  protected final Function<Arguments, Border> border() {
    Parameter<Border.Mode> mode =
        optional(
            "border_mode",
            Kinds.choice(Border.Mode.values()),
            "constant",
            "What lies outside the image. `reflect` is OpenCV's REFLECT_101, `symmetric` its REFLECT.");
    Parameter<Rgb> fill = fill();
    Parameter<Integer> fillMask = fillMask();
    return given -> new Border(given.get(mode), given.get(fill), given.get(fillMask));
  }
}
