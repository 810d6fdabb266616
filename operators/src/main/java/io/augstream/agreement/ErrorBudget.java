package io.augstream.agreement;

import io.augstream.image.Matrix;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.primitive.ColorMatrix;
import io.augstream.primitive.Convolution;
import io.augstream.primitive.Filter;
import io.augstream.primitive.Geometry;
import io.augstream.primitive.HsvShift;
import io.augstream.primitive.Measure;
import io.augstream.primitive.Paste;
import io.augstream.primitive.Patch;
import io.augstream.primitive.Pointwise;
import io.augstream.primitive.Primitive;
import io.augstream.primitive.Resize;
import io.augstream.primitive.Sampling;
import io.augstream.primitive.ToneCurve;
import io.augstream.primitive.Warp;
import io.augstream.targets.PointMapping;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How far two honest engines may have drifted apart, followed through a view's primitives. Crops,
 * flips and patches add nothing, and a curve can only amplify what came before it.
 */
final class ErrorBudget {
  private double levels;
  private double slack;
  private double jump;
  private double reach;
  private int resamples;

  /** Whether each engine has decided a curve from its own, inexact histogram. */
  private boolean curvesDiffer;

  /** The geometry since the first resampling. */
  private final List<PointMapping> moves = new ArrayList<>();

  /** The fewest pixels that an equalization of inexact levels counted. */
  private long equalized = Long.MAX_VALUE;

  /** How much later steps have amplified such equalizations; 0 if there was none. */
  private double gainSinceEqualized;

  private @Nullable Size canvas;

  private final List<List<Primitive>> pasted;

  private ErrorBudget(@Nullable Size source, List<List<Primitive>> pasted) {
    canvas = source;
    this.pasted = pasted;
  }

  /**
   * The error budget at the end of a view's primitives.
   *
   * @param source null where its size is not known
   * @param pasted how the partners that they paste were made
   */
  static ErrorBudget after(
      @Nullable Size source, List<Primitive> drawn, List<List<Primitive>> pasted) {
    ErrorBudget budget = new ErrorBudget(source, pasted);
    drawn.forEach(budget::add);
    return budget;
  }

  /** Rounding, as later gains have amplified it. */
  double levels() {
    return Math.min(levels, Tolerances.MAX_LEVELS);
  }

  /** The levels by which a whole ramp may lean one way, which would look like an offset. */
  double bias() {
    return curvesDiffer ? levels() : Math.min(levels, Tolerances.BIAS);
  }

  /** The share of the local contrast by which resampling may differ. */
  double slack() {
    return slack;
  }

  /** The levels that some pixels may move, having fallen on either side of a threshold. */
  double jump() {
    return jump;
  }

  /** The radius, in pixels, over which a difference in resampling has been spread. */
  int reach() {
    return (int) Math.max(1, Math.min(Tolerances.MAX_REACH, Math.round(reach)));
  }

  /** Whether an edge may be hard in one picture and interpolated in the other. */
  boolean mayBeFused() {
    return resamples > 1;
  }

  /** For each pixel, whether it shows the rim of a resampled canvas. */
  boolean[] rims(Size size) {
    return resamples == 0 ? new boolean[(int) size.pixels()] : EdgePixels.of(size, moves);
  }

  /**
   * The levels by which the whole picture may move, since the engines equalized it by different
   * curves. The curve divides by a whole number, a 255th of the pixels below the brightest level,
   * so one pixel more or less can tilt it. And it lifts a level by the share of the pixels below
   * it, so a plateau that rounds the other way takes its share along.
   */
  double drift(RgbImage reference) {
    if (gainSinceEqualized == 0) {
      return 0;
    }
    LevelShares plateaus = LevelShares.of(reference);
    double divisor = Math.max(1, Math.floor(equalized * (1 - plateaus.widest()) / 255));
    return gainSinceEqualized * 255 * (1 / divisor + plateaus.typical());
  }

  private void add(Primitive primitive) {
    if (primitive instanceof Geometry geometry) {
      move(geometry);
    } else if (primitive instanceof Pointwise pointwise) {
      recolor(pointwise);
    } else if (primitive instanceof Measure.OfMeans measure) {
      // Engines may round the means differently too.
      amplify(1);
      recolor(measure.decide(128, 128, 128));
    } else if (primitive instanceof Measure.OfHistogram || primitive instanceof Filter.Clahe) {
      followHistogram(primitive);
    } else if (primitive instanceof Convolution convolution) {
      amplify(absoluteSum(convolution.weights(), 0, convolution.weights().length));
      reach += (convolution.side() - 1) / 2.0;
    } else if (primitive instanceof Filter.Jpeg jpeg && levels > 0) {
      double coarseness = jpeg.quality() < 50 ? 50.0 / jpeg.quality() : 2 - jpeg.quality() / 50.0;
      levels += Tolerances.ROUNDING * (1 + 2 * coarseness);
      jump += Tolerances.JPEG_JUMP * coarseness;
      slack = Math.max(slack, Tolerances.FUSED_SLACK);
      reach += Tolerances.TILE;
    } else if (primitive instanceof Filter.Median median) {
      reach += (median.side() - 1) / 2.0;
    } else if (primitive instanceof Paste paste) {
      paste(paste);
    } else if (!(primitive instanceof Patch)) {
      amplify(1);
    }
  }

  private void followHistogram(Primitive primitive) {
    boolean exact = levels == 0;
    // Such a curve spreads the levels over the same range, wherever they had drifted to.
    double drifted = gainSinceEqualized;
    amplify(Tolerances.HISTOGRAM_GAIN);
    gainSinceEqualized = drifted;
    if (exact) {
      return;
    }
    curvesDiffer = true;
    jump += Tolerances.HISTOGRAM_JUMP;
    levels += Tolerances.HISTOGRAM_DRIFT;
    if (canvas != null && equalizes(primitive)) {
      equalized = Math.min(equalized, canvas.pixels());
      gainSinceEqualized++;
    }
  }

  /** Autocontrast goes by the extremes alone, and so decides on a straight line. */
  private static boolean equalizes(Primitive primitive) {
    int[] even = new int[3 * 256];
    Arrays.fill(even, 1);
    return primitive instanceof Measure.OfHistogram measure
        && measure.decide(even) instanceof ToneCurve;
  }

  private void move(Geometry geometry) {
    if (resamples > 0 && canvas != null) {
      moves.add(PointMapping.of(geometry, canvas));
    }
    double magnification = magnification(geometry);
    if (geometry instanceof Warp warp) {
      canvas = warp.canvas();
      if (warp.matrix().movesWholePixels()) {
        return;
      }
    } else if (geometry instanceof Resize resize) {
      canvas = resize.canvas();
    }
    resamples++;
    boolean cubic = geometry.sampling() == Sampling.BICUBIC;
    reach = Math.hypot(Math.max(reach, cubic ? Tolerances.CUBIC_REACH : 0) * magnification, 1);
    double own = geometry instanceof Resize ? Tolerances.RESIZE_SLACK : Tolerances.WARP_SLACK;
    if (mayBeFused() || geometry.sampling() == Sampling.NEAREST) {
      own = Tolerances.FUSED_SLACK;
    }
    slack = Math.max(slack, own);
    amplify(1);
  }

  private double magnification(Geometry geometry) {
    if (geometry instanceof Resize resize && canvas != null) {
      return Math.max(
          (double) resize.canvas().width() / canvas.width(),
          (double) resize.canvas().height() / canvas.height());
    }
    if (geometry instanceof Warp warp && warp.matrix().isAffine()) {
      Matrix matrix = warp.matrix();
      return Math.max(Math.hypot(matrix.a(), matrix.b()), Math.hypot(matrix.d(), matrix.e()));
    }
    return 1;
  }

  private void recolor(Pointwise pointwise) {
    if (pointwise instanceof ColorMatrix matrix) {
      double gain = 0;
      for (int row = 0; row < 3; row++) {
        gain = Math.max(gain, absoluteSum(matrix.entries(), 4 * row, 4 * row + 3));
      }
      amplify(gain);
    } else if (pointwise instanceof HsvShift shift) {
      boolean exact = levels == 0;
      amplify(
          Tolerances.HUE_GAIN
              * Math.max(1, shift.saturationGain())
              * Math.max(1, shift.valueGain()));
      // Gray stays gray, while a pixel one level from gray gains the whole offset; so for black.
      double offsets = Math.max(0, shift.saturationOffset()) + Math.max(0, shift.valueOffset());
      jump += exact ? 0 : 255 * offsets;
    } else if (pointwise instanceof ToneCurve curve && levels > 0) {
      follow(curve);
    }
  }

  private void follow(ToneCurve curve) {
    int slope = 0;
    int leap = 0;
    for (int channel = 0; channel < 3; channel++) {
      for (int level = 0; level < 255; level++) {
        int step = Math.abs(curve.at(channel, level + 1) - curve.at(channel, level));
        if (step > Tolerances.STEEPEST_SLOPE) {
          leap = Math.max(leap, step);
        } else {
          slope = Math.max(slope, step);
        }
      }
    }
    amplify(Math.max(1, slope));
    jump += leap;
  }

  private void paste(Paste paste) {
    for (Paste.Layer layer : paste.layers()) {
      ErrorBudget painted = new ErrorBudget(canvas, pasted);
      if (layer.partner() == Paste.Layer.SELF) {
        painted.include(this);
      } else {
        pasted.forEach(history -> painted.include(after(null, history, List.of())));
      }
      layer.primitives().forEach(painted::add);
      painted.levels = levels + layer.opacity() * (painted.levels - levels);
      painted.jump = jump + layer.opacity() * (painted.jump - jump);
      painted.gainSinceEqualized =
          gainSinceEqualized + layer.opacity() * (painted.gainSinceEqualized - gainSinceEqualized);
      include(painted);
    }
    amplify(1);
  }

  private void include(ErrorBudget other) {
    levels = Math.max(levels, other.levels);
    slack = Math.max(slack, other.slack);
    jump = Math.max(jump, other.jump);
    reach = Math.max(reach, other.reach);
    curvesDiffer |= other.curvesDiffer;
    equalized = Math.min(equalized, other.equalized);
    gainSinceEqualized = Math.max(gainSinceEqualized, other.gainSinceEqualized);
    resamples = Math.max(resamples, other.resamples);
  }

  /** A gain, followed by a rounding. */
  private void amplify(double gain) {
    levels = Math.hypot(levels * gain, Tolerances.ROUNDING);
    jump *= gain;
    gainSinceEqualized *= gain;
  }

  private static double absoluteSum(float[] weights, int from, int to) {
    double sum = 0;
    for (int i = from; i < to; i++) {
      sum += Math.abs(weights[i]);
    }
    return sum;
  }
}
