package io.augstream.plan;

import io.augstream.image.Matrix;
import io.augstream.image.Rect;
import io.augstream.image.Rgb;
import io.augstream.image.Size;
import io.augstream.primitive.Border;
import io.augstream.primitive.Sampling;
import java.util.List;

/**
 * Any number of warps in one resampling. Its input has been padded by {@link #APRON} pixels of the
 * first warp's border, so a point that is clamped to the input reads the right color.
 *
 * @param back from output to input coordinates
 * @param clips the canvases that the output is cut to, from the input on
 * @param border how points beyond the unpadded input are folded back
 */
public record WarpPass(
    Matrix back, List<Clip> clips, Sampling sampling, Border.Mode border, Size canvas)
    implements Pass {
  /** Holds all four taps of a cubic. */
  public static final int APRON = 4;

  /** Up to this coordinate, a float tells 128ths of a pixel apart. */
  private static final double FLOAT_REACH = 1 << 17;

  /** Whether the border shows the picture at points that floats can't hold. */
  public boolean mirrorsFar(Rect window) {
    return border.mirrors() && back.reach(window) > FLOAT_REACH;
  }

  /** Where on the padded input an output pixel's center lies, folded there in doubles. */
  public float foldedX(int x, int y, Size padded) {
    return folded(back.mapX(x + 0.5, y + 0.5), padded.width());
  }

  public float foldedY(int x, int y, Size padded) {
    return folded(back.mapY(x + 0.5, y + 0.5), padded.height());
  }

  private float folded(double point, int paddedLength) {
    double firstCenter = APRON + 0.5;
    return (float) (firstCenter + border.bringNear(point - firstCenter, paddedLength - 2 * APRON));
  }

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

  /** How far within a padded input's edges a border that mirrors has its mirrors. */
  public static float mirror(Border.Mode border) {
    return APRON + (border == Border.Mode.REFLECT ? 0.5f : 0);
  }

  /** The pixels of a padded row that sampling between these points can touch. */
  static Span sampled(double low, double high, int length, Border.Mode border) {
    if (border.mirrors() && (low < APRON + 1 || high > length - APRON - 1)) {
      return new Span(0, length);
    }
    return Span.clamped(Math.min(low, length) - APRON, Math.max(high, 0) + APRON, length);
  }

  @Override
  public <R> R accept(Visitor<R> visitor) {
    return visitor.warp(this);
  }

  @Override
  public String describe() {
    return "warp once, " + sampling.label();
  }

  /** A canvas that is never made. What falls off it takes the fill of the warp that read it. */
  public static final class Clip {
    private final Rgb fill;

    /**
     * Each of the canvas's edges, as slope * row + start: the first pixel past it, once floored.
     */
    private final double[] slopes = new double[4];

    private final double[] starts = new double[4];
    private int leftEdges;
    private int rightEdges;

    /** Takes the map from output coordinates to this canvas's. */
    Clip(Matrix m, Size size, Rgb fill) {
      this.fill = fill;
      int w = size.width();
      int h = size.height();
      addEdge(m.a(), m.b(), m.c());
      addEdge(m.d(), m.e(), m.f());
      addEdge(w * m.g() - m.a(), w * m.h() - m.b(), w * m.i() - m.c());
      addEdge(h * m.g() - m.d(), h * m.h() - m.e(), h * m.i() - m.f());
    }

    public Rgb fill() {
      return fill;
    }

    /** How many of the four edges bound a row on its left. They come first. */
    public int leftEdges() {
      return leftEdges;
    }

    public double slope(int edge) {
      return slopes[edge];
    }

    /** Where an edge crosses row 0. */
    public double crossing(int edge) {
      return starts[edge];
    }

    /** The first pixel of an output row whose center is on the canvas, kept within the bounds. */
    public int start(int y, int least, int most) {
      double start = least;
      for (int edge = 0; edge < leftEdges; edge++) {
        double crossing = slopes[edge] * y + starts[edge];
        start = crossing > start ? crossing : start;
      }
      return start < most ? (int) start : most;
    }

    /** The pixel after the last such. */
    public int end(int y, int least, int most) {
      double end = most;
      for (int edge = 4 - rightEdges; edge < 4; edge++) {
        double crossing = slopes[edge] * y + starts[edge];
        end = crossing < end ? crossing : end;
      }
      return end > least ? (int) end : least;
    }

    /** The canvas lies where ax + by + c is not negative. A level edge is tilted by a hair. */
    private void addEdge(double a, double b, double c) {
      double across = Math.abs(a) < 1e-12 ? 1e-12 : a;
      int edge = across > 0 ? leftEdges++ : 4 - ++rightEdges;
      slopes[edge] = -b / across;
      starts[edge] = 0.5 - (c + b / 2) / across;
    }
  }
}
