package io.augstream.steps.color;

import io.augstream.primitive.ColorMatrix;
import io.augstream.primitive.HsvShift;
import io.augstream.step.Arguments;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;
import java.util.List;

/** Albumentations' {@code ToGray}. The image keeps three channels. */
public final class ToGray extends StepDeclaration {
  private enum Method {
    WEIGHTED_AVERAGE,
    AVERAGE,
    MAX
  }

  private final Parameter<Method> method =
      optional(
          "method",
          Kinds.choice(Method.values()),
          "weighted_average",
          "Luma, the channels' mean, or the largest of them.");

  public ToGray() {
    super("to_gray", "Makes the image grey.", 0.5);
  }

  @Override
  protected Step configure(Arguments given) {
    return Step.fixed(
        List.of(
            switch (given.get(method)) {
              case WEIGHTED_AVERAGE -> ColorMatrix.withGrey(0, 1, 0);
              case AVERAGE -> mean();
              case MAX -> new HsvShift(0, 0, 0, 1, 0);
            }));
  }

  /** Sums are whole thirds, so taking off one third turns rounding into truncation. */
  private static ColorMatrix mean() {
    float[] entries = new float[12];
    for (int i = 0; i < entries.length; i++) {
      entries[i] = i % 4 == 3 ? -1 / 3f : 1 / 3f;
    }
    return new ColorMatrix(entries);
  }
}
