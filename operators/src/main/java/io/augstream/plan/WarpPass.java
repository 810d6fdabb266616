package io.augstream.plan;

import io.augstream.image.Matrix;
import io.augstream.image.Rect;
import io.augstream.image.Rgb;
import io.augstream.image.Size;
import io.augstream.primitive.Border;
import io.augstream.primitive.Sampling;
import java.util.List;
import java.util.Locale;

/**
 * Any number of warps in one resampling. Its input has been padded by {@link #APRON} pixels of the
 * first warp's border, so a point that is clamped to the input reads the right colour.
 *
 * @param back from output to input coordinates
 * @param clips the canvases in between, in order
 * @param border how points beyond the unpadded input are folded back
 */
public record WarpPass(
    Matrix back, List<Clip> clips, Sampling sampling, Border.Mode border, Size canvas)
    implements Pass {
  /** Holds all four taps of a cubic. */
  public static final int APRON = 4;

  @Override
  public Rect reads(Rect window, Size input) {
    double left = Double.POSITIVE_INFINITY;
    double top = left;
    double right = -left;
    double bottom = -left;
    for (int corner = 0; corner < 4; corner++) {
      double x = corner % 2 == 0 ? window.x() : window.right();
      double y = corner < 2 ? window.y() : window.bottom();
      if (back.g() * x + back.h() * y + back.i() <= 0) {
        return input.bounds(); // the window reaches the horizon
      }
      left = Math.min(left, back.mapX(x, y));
      right = Math.max(right, back.mapX(x, y));
      top = Math.min(top, back.mapY(x, y));
      bottom = Math.max(bottom, back.mapY(x, y));
    }
    return sampled(left, right, input.width(), border)
        .by(sampled(top, bottom, input.height(), border));
  }

  /** The pixels of a padded row that sampling between these points can touch. */
  static Span sampled(double low, double high, int length, Border.Mode border) {
    boolean folds = border == Border.Mode.REFLECT || border == Border.Mode.SYMMETRIC;
    if (folds && (low < APRON + 1 || high > length - APRON - 1)) {
      return new Span(0, length);
    }
    return Span.clamped(Math.min(low, length) - APRON, Math.max(high, 0) + APRON, length);
  }

  @Override
  public String describe() {
    String fused = clips.isEmpty() ? "" : ", through " + clips.size() + " more canvas(es)";
    return "warp once, " + sampling.name().toLowerCase(Locale.ROOT) + fused;
  }

  /**
   * A canvas that is never made. What falls off it takes the fill of the warp that read it.
   *
   * @param back from output coordinates to this canvas's
   */
  public record Clip(Matrix back, Size size, Rgb fill) {

    /** The pixels of an output row, among those given, whose centres lie on this canvas. */
    public Span inside(int y, Span row) {
      double centre = y + 0.5;
      double u = back.b() * centre + back.c();
      double v = back.e() * centre + back.f();
      double w = back.h() * centre + back.i();
      Span span = keep(row, back.a(), u);
      span = keep(span, back.d(), v);
      span = keep(span, size.width() * back.g() - back.a(), size.width() * w - u);
      return keep(span, size.height() * back.g() - back.d(), size.height() * w - v);
    }

    /** The part of a span where {@code slope * centre + intercept} is not negative. */
    private static Span keep(Span span, double slope, double intercept) {
      boolean first = slope * (span.start() + 0.5) + intercept >= 0;
      boolean last = slope * (span.end() - 0.5) + intercept >= 0;
      if (first == last) {
        return first ? span : new Span(span.start(), span.start());
      }
      int cut = Math.max(span.start(), Math.min(span.end(), (int) Math.round(-intercept / slope)));
      return first ? new Span(span.start(), cut) : new Span(cut, span.end());
    }
  }
}
