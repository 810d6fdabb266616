package io.augstream.engine.fused;

import io.augstream.engine.Rendering;
import io.augstream.image.Rect;
import io.augstream.image.RgbImage;
import io.augstream.kernel.PackKernels;
import io.augstream.plan.MovePass;
import io.augstream.plan.Plan;
import io.augstream.sample.DType;
import io.augstream.sample.Output;

/** Crops and flips from RGB bytes to RGB bytes, where unpacking them would be most of the work. */
final class RgbCopy {
  private RgbCopy() {}

  /** Writes the view and returns true, if its plan is no more than that. */
  static boolean write(RgbImage source, Plan plan, Rendering view) {
    if (view.output().type() != DType.UINT8 || view.output().layout() != Output.Layout.HWC) {
      return false;
    }
    boolean mirrored = false;
    boolean upsideDown = false;
    for (Plan.Windowed each : plan.passes()) {
      if (!(each.pass() instanceof MovePass move) || move.transposed() || move.pads(each.input())) {
        return false;
      }
      mirrored ^= move.across().step() < 0;
      upsideDown ^= move.down().step() < 0;
    }
    Rect window = plan.window();
    int stride = 3 * source.size().width();
    int from = (upsideDown ? window.bottom() - 1 : window.y()) * stride + 3 * window.x();
    copy(
        source.pixels(), from, upsideDown ? -stride : stride, mirrored, view.destination(), window);
    return true;
  }

  private static void copy(
      byte[] source, int from, int stride, boolean mirrored, byte[] target, Rect window) {
    int length = 3 * window.width();
    int end = length * window.height();
    for (int to = 0; to < end; to += length, from += stride) {
      if (mirrored) {
        PackKernels.reverseRgb(source, from, target, to, window.width(), end);
      } else {
        System.arraycopy(source, from, target, to, length);
      }
    }
  }
}
