package io.augstream.engine.fused;

import io.augstream.decoder.RgbRows;
import io.augstream.engine.Rendering;
import io.augstream.image.Rect;
import io.augstream.kernel.PackKernels;
import io.augstream.plan.MovePass;
import io.augstream.plan.Plan;
import io.augstream.sample.DType;
import io.augstream.sample.Output;
import java.nio.ByteBuffer;

/** Crops and flips from RGB bytes to RGB bytes, where unpacking them would be most of the work. */
final class RgbCopy {
  private RgbCopy() {}

  /** Writes the view and returns true, if its plan is no more than that. */
  static boolean write(RgbRows source, Plan plan, Rendering view) {
    if (!source.rgb().hasArray()
        || !view.destination().hasArray()
        || view.output().type() != DType.UINT8
        || view.output().layout() != Output.Layout.HWC) {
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
    copy(source, plan.window(), mirrored, upsideDown, view.destination());
    return true;
  }

  private static void copy(
      RgbRows source, Rect window, boolean mirrored, boolean upsideDown, ByteBuffer target) {
    byte[] pixels = source.rgb().array();
    int stride = 3 * source.size().width();
    int length = 3 * window.width();
    int from = source.rgb().arrayOffset() + window.y() * stride + 3 * window.x();
    if (mirrored) {
      int first = upsideDown ? from + (window.height() - 1) * stride : from;
      PackKernels.mirrorRgb(
          pixels,
          first,
          upsideDown ? -stride : stride,
          target.array(),
          target.arrayOffset(),
          window.width(),
          window.height());
      return;
    }
    // Forwards through the source whatever the flip, since that is what is not in the cache.
    for (int row = 0; row < window.height(); row++, from += stride) {
      int to = target.arrayOffset() + length * (upsideDown ? window.height() - 1 - row : row);
      System.arraycopy(pixels, from, target.array(), to, length);
    }
  }
}
