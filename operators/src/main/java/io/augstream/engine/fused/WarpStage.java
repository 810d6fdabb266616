package io.augstream.engine.fused;

import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.kernel.Points;
import io.augstream.plan.Span;
import io.augstream.plan.WarpPass;
import java.util.Arrays;
import java.util.List;

/** One resampling for a chain of warps. Each row is clipped to the canvases as a span. */
final class WarpStage extends SamplingStage {
  private final WarpPass pass;

  /** The row's pixels that are on each canvas and all later ones; the last is the whole row. */
  private final Span[] spans;

  WarpStage(Stage input, WarpPass pass, Size padded, Rect window) {
    super(input, padded, pass.sampling(), pass.border(), window);
    this.pass = pass;
    spans = new Span[pass.clips().size() + 1];
    spans[spans.length - 1] = new Span(window.x(), window.right());
  }

  @Override
  void fill(int top, int rows, int[] target, int to) {
    List<WarpPass.Clip> clips = pass.clips();
    for (int y = top; y < top + rows; y++, to += window.width()) {
      for (int i = clips.size() - 1; i >= 0; i--) {
        spans[i] = clips.get(i).inside(y, spans[i + 1]);
      }
      sample(y, spans[0], target, to);
      int origin = to - window.x();
      for (int i = 0; i < clips.size(); i++) {
        int fill = clips.get(i).fill().packed();
        Arrays.fill(target, origin + spans[i + 1].start(), origin + spans[i].start(), fill);
        Arrays.fill(target, origin + spans[i].end(), origin + spans[i + 1].end(), fill);
      }
    }
  }

  @Override
  void choose(Points points, int x, int y, int count) {
    points.map(pass.back(), x, y, count);
  }
}
