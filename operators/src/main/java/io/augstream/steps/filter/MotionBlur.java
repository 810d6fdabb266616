package io.augstream.steps.filter;

import io.augstream.primitive.Convolution;
import io.augstream.step.Arguments;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Range;
import java.util.BitSet;
import java.util.List;

/** Albumentations' {@code MotionBlur}. */
public final class MotionBlur extends BlurStep {
  private final Parameter<Boolean> allowShifted =
      optional(
          "allow_shifted",
          Kinds.bool(),
          true,
          "Lets the streak lie off centre. Targets don't follow it.");
  private final Parameter<Range> angleRange =
      optional(
          "angle_range",
          Kinds.range(0, 360),
          List.of(0, 360),
          "Degrees clockwise from the horizontal.");
  private final Parameter<Range> directionRange =
      optional(
          "direction_range",
          Kinds.range(-1, 1),
          List.of(-1, 1),
          "At 0 the streak reaches both ways; at -1 only back, at 1 only forward.");

  public MotionBlur() {
    super("motion_blur", "Smears each pixel along a line.");
  }

  @Override
  Kernels kernels(Arguments given) {
    double slack = given.get(allowShifted) ? 0.5 : 0;
    Range angles = given.get(angleRange);
    Range directions = given.get(directionRange);
    return (draw, side) -> {
      int radius = side / 2;
      double radians = Math.toRadians(angles.uniform(draw));
      double cos = StrictMath.cos(radians);
      double sin = StrictMath.sin(radians);
      double direction = directions.uniform(draw);
      double start = -radius * Math.min(1, 1 - direction);
      double end = radius * Math.min(1, 1 + direction);
      double x = radius * (1 + draw.uniform(-slack, slack));
      double y = radius * (1 + draw.uniform(-slack, slack));
      BitSet streak = new BitSet();
      for (int i = 0; i < side; i++) {
        double along = start + (end - start) * i / (side - 1);
        streak.set(side * cell(y + along * sin, side) + cell(x + along * cos, side));
      }
      return even(streak, side);
    };
  }

  private static int cell(double position, int side) {
    return Math.max(0, Math.min(side - 1, (int) Math.rint(position)));
  }

  private static Convolution even(BitSet cells, int side) {
    float[] weights = new float[side * side];
    float weight = 1f / cells.cardinality();
    for (int i = cells.nextSetBit(0); i >= 0; i = cells.nextSetBit(i + 1)) {
      weights[i] = weight;
    }
    return new Convolution(side, weights, false);
  }
}
