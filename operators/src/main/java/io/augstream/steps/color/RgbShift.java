package io.augstream.steps.color;

import io.augstream.primitive.ColorMatrix;
import io.augstream.step.Arguments;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Range;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;
import java.util.List;

/** Albumentations' {@code RGBShift}. */
public final class RgbShift extends StepDeclaration {
  private static final double[] UNCHANGED = {1, 1, 1};

  private final List<Parameter<Range>> limits =
      List.of(limit("r", "red"), limit("g", "green"), limit("b", "blue"));

  public RgbShift() {
    super("rgb_shift", "Adds an offset of its own to each channel.", 0.5);
  }

  private Parameter<Range> limit(String initial, String channel) {
    return optional(
        initial + "_shift_limit",
        Kinds.symmetricRange(255),
        List.of(-20, 20),
        "Levels added to " + channel + ". A range within -1 to 1 is a share of 255.");
  }

  @Override
  protected Step configure(Arguments given) {
    List<Range> ranges = limits.stream().map(limit -> inLevels(given.get(limit))).toList();
    return (draw, canvas) -> {
      double[] offsets = new double[3];
      for (int channel = 0; channel < 3; channel++) {
        offsets[channel] = (int) ranges.get(channel).uniform(draw);
      }
      return List.of(ColorMatrix.perChannel(UNCHANGED, offsets));
    };
  }

  private static Range inLevels(Range range) {
    return range.low() >= -1 && range.high() <= 1
        ? new Range(255 * range.low(), 255 * range.high())
        : range;
  }
}
