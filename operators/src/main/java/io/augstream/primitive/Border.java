package io.augstream.primitive;

import io.augstream.image.Rgb;

/**
 * What lies beyond a canvas. Masks are extended in the same way.
 *
 * @param fill the color of a constant border
 * @param maskFill the class id of a constant border, or {@link #PIPELINE_MASK_FILL}
 */
public record Border(Mode mode, Rgb fill, int maskFill) {
  /** Stands for the pipeline's {@code mask_fill}. */
  public static final int PIPELINE_MASK_FILL = Integer.MIN_VALUE;

  public static final Border BLACK = constant(Rgb.BLACK);

  public static Border constant(Rgb fill) {
    return new Border(Mode.CONSTANT, fill, PIPELINE_MASK_FILL);
  }

  public static Border of(Mode mode) {
    return new Border(mode, Rgb.BLACK, PIPELINE_MASK_FILL);
  }

  /** Shown on the row {@code abcd}. */
  public enum Mode {
    CONSTANT,
    /** {@code aaa|abcd|ddd} */
    EDGE,
    /** {@code dcb|abcd|cba} */
    REFLECT,
    /** {@code cba|abcd|dcb} */
    SYMMETRIC;

    /** From this many pixels off a row, even a cubic reads only the border. */
    private static final int PAST_ALL_TAPS = 3;

    public boolean mirrors() {
      return this == REFLECT || this == SYMMETRIC;
    }

    /**
     * A point on or beside a row of this length at which sampling gives what it gives at {@code
     * point}, however far off that lies. Whole numbers are pixel centers here.
     */
    public double bringNear(double point, int length) {
      if (point >= 0 && point <= length - 1) {
        return point;
      }
      if (!mirrors() || !Double.isFinite(point)) {
        return point > -PAST_ALL_TAPS
            ? Math.min(point, length - 1 + PAST_ALL_TAPS)
            : -PAST_ALL_TAPS;
      }
      double mirror = this == REFLECT ? 0 : -0.5;
      double period = 2 * (length - 1 - 2 * mirror);
      return period == 0 ? 0 : mirror + Math.abs(Math.IEEEremainder(point - mirror, period));
    }

    /** The pixel of a row of this length that stands at {@code position}; -1 for the fill. */
    public int fold(int position, int length) {
      if (position >= 0 && position < length) {
        return position;
      }
      return switch (this) {
        case CONSTANT -> -1;
        case EDGE -> position < 0 ? 0 : length - 1;
        case REFLECT -> {
          int phase = Math.floorMod(position, Math.max(1, 2 * length - 2));
          yield phase < length ? phase : 2 * length - 2 - phase;
        }
        case SYMMETRIC -> {
          int phase = Math.floorMod(position, 2 * length);
          yield phase < length ? phase : 2 * length - 1 - phase;
        }
      };
    }
  }
}
