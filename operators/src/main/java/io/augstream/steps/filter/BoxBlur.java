package io.augstream.steps.filter;

import io.augstream.primitive.Blur;
import io.augstream.step.Arguments;
import java.util.Arrays;

/** Albumentations' {@code Blur}. */
public final class BoxBlur extends BlurStep {
  public BoxBlur() {
    super("blur", "Takes the mean of a square around each pixel.");
  }

  @Override
  Kernels kernels(Arguments given) {
    return (draw, side) -> {
      float[] weights = new float[side];
      Arrays.fill(weights, 1f / side);
      return new Blur(weights, weights);
    };
  }
}
