package io.augstream.steps.filter;

import io.augstream.primitive.Filter;
import io.augstream.step.Arguments;
import io.augstream.step.IntRange;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;
import java.util.List;

/** torchvision's {@code JPEG}. */
public final class Jpeg extends StepDeclaration {
  private final Parameter<IntRange> quality =
      required("quality", Kinds.intRange(1, 100), "Drawn uniformly; lower is worse.");

  public Jpeg() {
    super("jpeg", "Saves the image as a JPEG and opens it again.");
  }

  @Override
  protected Step configure(Arguments given) {
    IntRange qualities = given.get(quality);
    return (draw, canvas) -> List.of(new Filter.Jpeg(qualities.uniform(draw)));
  }
}
