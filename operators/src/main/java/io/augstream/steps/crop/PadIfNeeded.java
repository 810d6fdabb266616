package io.augstream.steps.crop;

import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.primitive.Border;
import io.augstream.step.Arguments;
import io.augstream.step.Draw;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Step;
import io.augstream.steps.warp.BorderModeDeclaration;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;

/** Albumentations' {@code PadIfNeeded}. */
public final class PadIfNeeded extends BorderModeDeclaration {
  private static final int DEFAULT_MINIMUM = 1024;

  private final Parameter<Optional<Integer>> minHeight =
      optional(
          "min_height",
          Kinds.side(),
          "The least height; " + DEFAULT_MINIMUM + " if it has no divisor either.");
  private final Parameter<Optional<Integer>> minWidth =
      optional(
          "min_width",
          Kinds.side(),
          "The least width; " + DEFAULT_MINIMUM + " if it has no divisor either.");
  private final Parameter<Optional<Integer>> heightDivisor =
      optional(
          "pad_height_divisor",
          Kinds.side(),
          "Pads to a multiple of this, in place of `min_height`.");
  private final Parameter<Optional<Integer>> widthDivisor =
      optional(
          "pad_width_divisor",
          Kinds.side(),
          "Pads to a multiple of this, in place of `min_width`.");
  private final Parameter<PadPosition> position =
      optional("position", Kinds.choice(PadPosition.values()), "center", "Where the image sits.");
  private final Function<Arguments, Border> border = border();

  public PadIfNeeded() {
    super("pad_if_needed", "Pads up to a least size, or to a multiple.", 1);
  }

  @Override
  protected Step configure(Arguments given) {
    IntUnaryOperator height = padded(given, minHeight, heightDivisor);
    IntUnaryOperator width = padded(given, minWidth, widthDivisor);
    PadPosition place = given.get(position);
    Border beyond = border.apply(given);
    return (draw, canvas) -> {
      Size from = canvas.size();
      Size to = new Size(width.applyAsInt(from.width()), height.applyAsInt(from.height()));
      return Windows.keep(place.window(draw, from, to), from, beyond);
    };
  }

  private static IntUnaryOperator padded(
      Arguments given, Parameter<Optional<Integer>> minimum, Parameter<Optional<Integer>> divisor) {
    if (given.get(divisor).isEmpty()) {
      int least = given.get(minimum).orElse(DEFAULT_MINIMUM);
      return side -> Math.max(side, least);
    }
    if (given.get(minimum).isPresent()) {
      throw new IllegalArgumentException(
          "give '%s' or '%s', not both".formatted(minimum.name(), divisor.name()));
    }
    int multiple = given.get(divisor).orElseThrow();
    return side -> side + Math.floorMod(-side, multiple);
  }

  /** Where an image sits on a larger canvas. */
  private enum PadPosition {
    /** An odd pixel of padding goes after the image. */
    CENTER,
    TOP_LEFT,
    TOP_RIGHT,
    BOTTOM_LEFT,
    BOTTOM_RIGHT,
    RANDOM;

    /** The padded canvas, in the coordinates of the image. */
    Rect window(Draw draw, Size image, Size padded) {
      int spareX = padded.width() - image.width();
      int spareY = padded.height() - image.height();
      int left = before(draw, spareX, this == TOP_RIGHT || this == BOTTOM_RIGHT);
      int top = before(draw, spareY, this == BOTTOM_LEFT || this == BOTTOM_RIGHT);
      return padded.bounds().shifted(-left, -top);
    }

    private int before(Draw draw, int spare, boolean atFarEnd) {
      return switch (this) {
        case CENTER -> spare / 2;
        case RANDOM -> draw.integer(0, spare);
        default -> atFarEnd ? spare : 0;
      };
    }
  }
}
