package io.augstream.engine.fused;

import io.augstream.image.Matrix;
import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.kernel.Points;
import io.augstream.plan.WarpPass;
import java.util.Arrays;

/** One resampling for a chain of warps. Each row is clipped to the canvases as a span. */
final class WarpStage extends SamplingStage {
  /** Up to this coordinate, a float tells 128ths of a pixel apart. */
  private static final double FLOAT_REACH = 1 << 17;

  private final WarpPass pass;
  private final Size padded;

  /** Whether the border shows the picture at points that floats can't hold. */
  private final boolean mirrorsFar;

  private final WarpPass.Clip[] clips;
  private final int[] fills;

  /** The row's pixels that are on each canvas and all later ones; the last is the whole row. */
  private final int[] starts;

  private final int[] ends;

  WarpStage(Stage input, WarpPass pass, Size padded, Rect window) {
    super(input, padded, pass.sampling(), pass.border(), window);
    this.pass = pass;
    this.padded = padded;
    mirrorsFar = pass.border().mirrors() && pass.back().reach(window) > FLOAT_REACH;
    clips = pass.clips().toArray(WarpPass.Clip[]::new);
    fills = new int[clips.length];
    Arrays.setAll(fills, i -> clips[i].fill().packed());
    starts = new int[clips.length + 1];
    ends = new int[clips.length + 1];
    starts[clips.length] = window.x();
    ends[clips.length] = window.right();
  }

  @Override
  void fill(int top, int rows, int[] target, int to) {
    for (int y = top; y < top + rows; y++, to += window.width()) {
      for (int i = clips.length - 1; i >= 0; i--) {
        starts[i] = clips[i].start(y, starts[i + 1], ends[i + 1]);
        ends[i] = clips[i].end(y, starts[i], ends[i + 1]);
      }
      sample(y, starts[0], ends[0], target, to);
      int origin = to - window.x();
      for (int inner = 0, outer = 1; outer <= clips.length; outer++) {
        if (outer == clips.length || fills[outer] != fills[inner]) {
          Arrays.fill(target, origin + starts[outer], origin + starts[inner], fills[inner]);
          Arrays.fill(target, origin + ends[inner], origin + ends[outer], fills[inner]);
          inner = outer;
        }
      }
    }
  }

  @Override
  void choose(Points points, int x, int y, int count) {
    Matrix back = pass.back();
    if (!mirrorsFar) {
      points.map(back, x, y, count);
      return;
    }
    for (int i = 0; i < count; i++) {
      points.set(
          i,
          bringNear(back.mapX(x + i + 0.5, y + 0.5), padded.width()),
          bringNear(back.mapY(x + i + 0.5, y + 0.5), padded.height()));
    }
  }

  private double bringNear(double point, int paddedLength) {
    double firstCentre = WarpPass.APRON + 0.5;
    int length = paddedLength - 2 * WarpPass.APRON;
    return firstCentre + pass.border().bringNear(point - firstCentre, length);
  }
}
