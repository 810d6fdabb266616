package io.augstream.steps.filter;

import io.augstream.primitive.Filter;
import io.augstream.step.Arguments;
import io.augstream.step.IntRange;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;
import java.util.List;

/** Albumentations' {@code ImageCompression}, as JPEG. */
public final class ImageCompression extends StepDeclaration {
  private final Parameter<IntRange> quality =
      optional("quality_range", Kinds.intRange(1, 100), List.of(99, 100), "JPEG's quality.");

  public ImageCompression() {
    super("image_compression", "Adds the artefacts of saving as a JPEG.", 0.5);
  }

  @Override
  protected Step configure(Arguments given) {
    IntRange qualities = given.get(quality);
    return (draw, canvas) -> List.of(new Filter.Jpeg(qualities.uniform(draw)));
  }
}
