package io.augstream.steps.warp;

import io.augstream.image.Size;
import io.augstream.step.Arguments;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Range;
import io.augstream.step.Step;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Albumentations' {@code ShiftScaleRotate}. */
public final class ShiftScaleRotate extends BorderModeDeclaration {
  private final Parameter<Range> shiftLimit =
      optional(
          "shift_limit",
          Kinds.symmetricRange(1),
          List.of(-0.0625, 0.0625),
          "The shift, as a share of the side.");
  private final Parameter<Optional<Range>> shiftLimitX =
      optional(
          "shift_limit_x", Kinds.symmetricRange(1), "The shift right, in place of `shift_limit`.");
  private final Parameter<Optional<Range>> shiftLimitY =
      optional(
          "shift_limit_y", Kinds.symmetricRange(1), "The shift down, in place of `shift_limit`.");
  private final Parameter<Range> scaleLimit =
      optional(
          "scale_limit",
          Kinds.symmetricRange(100)
              .where(
                  range -> range.low() > -1,
                  "[low, high], each above -1 and up to 100, or x for [-x, x]"),
          List.of(-0.1, 0.1),
          "Each axis grows by a factor of its own, 1 plus this.");
  private final Parameter<Range> rotateLimit =
      optional(
          "rotate_limit", Kinds.symmetricRange(360), List.of(-45, 45), "Degrees anticlockwise.");
  private final Function<Arguments, Warper> warping = warper();

  public ShiftScaleRotate() {
    super("shift_scale_rotate", "Scales, rotates and shifts about the centre.", 0.5);
  }

  @Override
  protected Step configure(Arguments given) {
    Range growth = given.get(scaleLimit);
    Range shift = given.get(shiftLimit);
    AxisRanges scale = AxisRanges.both(new Range(1 + growth.low(), 1 + growth.high()));
    var move =
        new AxisRanges(given.get(shiftLimitX).orElse(shift), given.get(shiftLimitY).orElse(shift));
    Range turn = given.get(rotateLimit);
    AffineMaps maps = new AffineMaps(scale, false, false, turn, AffineMaps.NONE, move, false);
    Warper warper = warping.apply(given);
    return (draw, canvas) -> {
      Size size = canvas.size();
      return warper.through(maps.draw(draw, size, size), size);
    };
  }
}
