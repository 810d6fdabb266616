package io.augstream.plan;

import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.primitive.Resize;
import io.augstream.primitive.Sampling;
import java.util.Locale;

/** A separable resampling: a resize, or a warp that only scales and shifts. */
public record ResizePass(Axis across, Axis down, Size canvas) implements Pass {

  static ResizePass of(Resize resize, Rect crop, Size input, int reduction) {
    Size canvas = resize.canvas();
    return new ResizePass(
        Axis.of(resize, crop.x(), crop.width(), input.width(), canvas.width(), reduction),
        Axis.of(resize, crop.y(), crop.height(), input.height(), canvas.height(), reduction),
        canvas);
  }

  @Override
  public Rect reads(Rect window, Size input) {
    return across.reads(window.x(), window.right()).by(down.reads(window.y(), window.bottom()));
  }

  @Override
  public <R> R accept(Visitor<R> visitor) {
    return visitor.resize(this);
  }

  @Override
  public String describe() {
    return String.format(
        Locale.ROOT,
        "resize by %.3f x %.3f, %s%s",
        1 / across.step,
        1 / down.step,
        across.sampling.label(),
        across.antialias ? ", antialiased" : "");
  }

  /**
   * The filter along one axis.
   *
   * @param origin where the output's first edge lies on the input
   * @param step input pixels for each output pixel
   * @param usable the input pixels that may be read
   * @param lastShare how much of the last of them lies within the picture
   */
  public record Axis(
      double origin,
      double step,
      Span usable,
      double lastShare,
      Sampling sampling,
      boolean antialias) {

    private static final double FAR = 4;

    private static Axis of(
        Resize resize, int start, int length, int input, int output, int reduction) {
      // A reduced pixel that holds anything cropped away is not usable. The picture's last is.
      int end = start + length == input ? input + reduction - 1 : start + length;
      Span usable = new Span((start + reduction - 1) / reduction, end / reduction);
      double lastShare = Math.min(1, (double) input / reduction - (usable.end() - 1));
      boolean antialias = resize.antialias() && resize.sampling() != Sampling.NEAREST;
      return new Axis(
          (double) start / reduction,
          (double) length / reduction / output,
          usable,
          lastShare,
          resize.sampling(),
          antialias);
    }

    /** The most input pixels that one output pixel reads. */
    public int taps() {
      return (int) Math.ceil(2 * reach()) + 1;
    }

    /** The first input pixel that this output pixel reads. */
    public int first(int position) {
      return clamp(unclampedFirst(position));
    }

    /**
     * Writes this output pixel's weights, unnormalized, from {@link #first} on.
     *
     * @return how many there are
     */
    public int weights(int position, double[] weights) {
      double center = center(position);
      double narrowing = 1 / widening();
      int start = unclampedFirst(position);
      int end = unclampedEnd(position);
      int first = clamp(start);
      int count = clamp(end - 1) - first + 1;
      if (count == 1) {
        weights[0] = 1;
        return 1;
      }
      for (int tap = 0; tap < count; tap++) {
        weights[tap] = filter((first + tap + 0.5 - center) * narrowing);
      }
      if (first + count == usable.end()) {
        weights[count - 1] *= lastShare;
      }
      if (!antialias) {
        for (int beyond = start; beyond < first; beyond++) {
          weights[0] += filter(beyond + 0.5 - center);
        }
        for (int beyond = first + count; beyond < end; beyond++) {
          weights[count - 1] += filter(beyond + 0.5 - center);
        }
      }
      return count;
    }

    /** The input pixels that these output pixels read. */
    public Span reads(int start, int end) {
      return new Span(first(start), clamp(unclampedEnd(end - 1) - 1) + 1);
    }

    private double filter(double distance) {
      double t = Math.abs(distance);
      if (sampling != Sampling.BICUBIC) {
        return t < 1 ? 1 - t : 0;
      }
      double a = antialias ? -0.5 : -0.75;
      return t < 1
          ? ((a + 2) * t - (a + 3)) * t * t + 1
          : t < 2 ? (((t - 5) * t + 8) * t - 4) * a : 0;
    }

    /** All points well past an end read the same pixel, so they are kept near it. */
    private double center(int position) {
      double center = origin + step * (position + 0.5);
      return center < -FAR ? -FAR : center > usable.end() + FAR ? usable.end() + FAR : center;
    }

    /** How much wider the filter is than one input pixel. */
    public double widening() {
      return antialias && step > 1 ? step : 1;
    }

    /** How far the filter reaches on either side, in input pixels. */
    public double reach() {
      return sampling == Sampling.NEAREST
          ? 0.5
          : sampling == Sampling.BILINEAR ? widening() : 2 * widening();
    }

    private int unclampedFirst(int position) {
      return edge(center(position) - reach());
    }

    private int unclampedEnd(int position) {
      return edge(center(position) + reach());
    }

    /** The pixel edge nearest to a point. The nudge settles ties as exact arithmetic would. */
    private static int edge(double point) {
      return (int) Math.floor(point + (0.5 + 1e-9));
    }

    private int clamp(int pixel) {
      return Math.max(usable.start(), Math.min(usable.end() - 1, pixel));
    }
  }
}
