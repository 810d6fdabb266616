package io.augstream.engine.fused;

import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.kernel.Points;
import io.augstream.plan.WarpPass;
import java.util.Arrays;

/** One resampling for a chain of warps. Each row is clipped to the canvases as a span. */
final class WarpStage extends SamplingStage {
  private final WarpPass pass;
  private final Size padded;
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
    mirrorsFar = pass.mirrorsFar(window);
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
    if (!mirrorsFar) {
      points.map(pass.back(), x, y, count);
      return;
    }
    for (int i = 0; i < count; i++) {
      points.set(i, pass.foldedX(x + i, y, padded), pass.foldedY(x + i, y, padded));
    }
  }
}
