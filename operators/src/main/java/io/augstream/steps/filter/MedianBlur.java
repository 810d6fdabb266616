package io.augstream.steps.filter;

import io.augstream.primitive.Filter;
import io.augstream.step.Arguments;

/** Albumentations' {@code MedianBlur}. */
public final class MedianBlur extends BlurStep {
  public MedianBlur() {
    super("median_blur", "Takes the median of a square around each pixel.");
  }

  @Override
  Kernels kernels(Arguments given) {
    return (draw, side) -> new Filter.Median(side);
  }
}
