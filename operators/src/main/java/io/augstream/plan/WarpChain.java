package io.augstream.plan;

import io.augstream.image.Matrix;
import io.augstream.image.Size;
import io.augstream.primitive.Border;
import io.augstream.primitive.Sampling;
import io.augstream.primitive.Warp;
import java.util.ArrayList;
import java.util.List;

/** Consecutive warps that can share one resampling. */
final class WarpChain {
  /** A canvas with less than this share of the source's pixel density is really made. */
  private static final double COARSE = 0.5;

  /** Where the source covers less of the canvas than this, it pays to find its span in each row. */
  private static final double MOSTLY_FILL = 0.75;

  private final Size input;
  private final List<Warp> warps = new ArrayList<>();
  private Matrix forward = Matrix.IDENTITY;
  private Sampling sampling = Sampling.BILINEAR;
  private boolean resamples;

  WarpChain(Size input) {
    this.input = input;
  }

  /** Takes the warp, unless resampling once would change what it shows. */
  boolean add(Warp warp) {
    boolean exact = warp.matrix().movesWholePixels();
    if (!warps.isEmpty()
        && warp.border().mode() != Border.Mode.CONSTANT
        && (!exact || MovePass.of(warp).pads(canvas()))) {
      return false;
    }
    if (!exact
        && resamples
        && (sampling == Sampling.NEAREST || sampling != warp.sampling() || density() < COARSE)) {
      return false;
    }
    if (!warps.isEmpty() && showsHorizon(warp)) {
      return false;
    }
    warps.add(warp);
    forward = forward.then(warp.matrix());
    sampling = exact ? sampling : warp.sampling();
    resamples |= !exact;
    return true;
  }

  /**
   * Whether this warp's canvas would cross the horizon of an earlier one. A clip holds on one side
   * of a horizon only.
   */
  private boolean showsHorizon(Warp next) {
    if (forward.isAffine() && next.matrix().isAffine()) {
      return false;
    }
    Matrix back = next.matrix().inverse();
    for (int i = warps.size() - 1; i >= 0; i--) {
      if (back.crossesHorizon(next.canvas().bounds())) {
        return true;
      }
      back = back.then(warps.get(i).matrix().inverse());
    }
    return false;
  }

  Size canvas() {
    return warps.isEmpty() ? input : warps.get(warps.size() - 1).canvas();
  }

  /** An upper bound on how far the chain enlarges; infinite where that can't be said simply. */
  double zoom() {
    if (!forward.isAffine() || sampling == Sampling.NEAREST) {
      return Double.POSITIVE_INFINITY;
    }
    Matrix m = forward;
    return (StrictMath.hypot(m.a() + m.e(), m.b() - m.d())
            + StrictMath.hypot(m.a() - m.e(), m.b() + m.d()))
        / 2;
  }

  /** Output pixels for each source pixel, at the source's center. */
  private double density() {
    double w = (forward.g() * input.width() + forward.h() * input.height()) / 2 + forward.i();
    return Math.abs(forward.determinant() / (w * w * w));
  }

  /** Adds this chain's passes, with its input and its canvas both reduced. */
  void emit(List<Pass> passes, int reduction) {
    Border border = warps.get(0).border();
    MovePass apron = MovePass.pad(input.reduced(reduction), WarpPass.APRON, WarpPass.APRON, border);
    passes.add(apron);

    List<WarpPass.Clip> clips = new ArrayList<>();
    Matrix back = Matrix.scaling(reduction, reduction);
    for (int i = warps.size() - 1; i > 0; i--) {
      Warp warp = warps.get(i);
      Size before = warps.get(i - 1).canvas();
      back = back.then(warp.matrix().inverse());
      if (!warp.matrix().movesWholePixels() || MovePass.of(warp).pads(before)) {
        clips.add(0, new WarpPass.Clip(facing(back), before, warp.border().fill()));
      }
    }
    Matrix padded =
        Matrix.affine(1.0 / reduction, 0, WarpPass.APRON, 0, 1.0 / reduction, WarpPass.APRON);
    back = facing(back.then(warps.get(0).matrix().inverse()).then(padded));

    Size canvas = canvas().reduced(reduction);
    boolean clamps = border.mode() == Border.Mode.CONSTANT || border.mode() == Border.Mode.EDGE;
    if (clips.isEmpty()
        && clamps
        && back.isAffine()
        && back.b() == 0
        && back.d() == 0
        && back.a() > 0
        && back.e() > 0) {
      passes.add(
          new ResizePass(
              axis(back.c(), back.a(), apron.canvas().width()),
              axis(back.f(), back.e(), apron.canvas().height()),
              canvas));
    } else {
      if (border.mode() == Border.Mode.CONSTANT
          && density() * input.pixels() < MOSTLY_FILL * canvas().pixels()
          && !back.crossesHorizon(canvas.bounds())) {
        // Saves sampling the fill.
        clips.add(0, new WarpPass.Clip(back, apron.canvas(), border.fill()));
      }
      passes.add(new WarpPass(back, clips, sampling, border.mode(), canvas));
    }
  }

  private ResizePass.Axis axis(double origin, double step, int length) {
    return new ResizePass.Axis(origin, step, new Span(0, length), 1, sampling, false);
  }

  /**
   * The same map, with w positive at the origin, so that its sign tells the horizon's sides apart.
   */
  private static Matrix facing(Matrix m) {
    return m.i() >= 0 ? m : m.negated();
  }
}
