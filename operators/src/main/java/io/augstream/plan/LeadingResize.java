package io.augstream.plan;

import io.augstream.image.Matrix;
import io.augstream.image.Size;
import io.augstream.primitive.Border;
import io.augstream.primitive.Primitive;
import io.augstream.primitive.Resize;
import io.augstream.primitive.Sampling;
import io.augstream.primitive.Warp;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A plan's opening, where it is some warps and then an antialiased resize. Such an opening can
 * start from a source that was decoded at a reduced scale.
 */
final class LeadingResize {
  /**
   * The resize must still shrink this much after the reduction, so that its filter, and not the
   * decoder's, shapes the result. With less, fine texture strays over 1.5 levels from
   * torchvision's.
   */
  private static final double LEFT_TO_RESIZE = 2.25;

  /** Crops thinner than this are not worth reducing, and might hold no whole reduced pixel. */
  private static final int THINNEST = 32;

  private final List<Warp> warps;
  private final Resize resize;
  private final Size source;

  /** How many of the last warps only crop, flip and turn. */
  private final int moves;

  private LeadingResize(List<Warp> warps, Resize resize, Size source) {
    this.warps = warps;
    this.resize = resize;
    this.source = source;
    int first = warps.size();
    while (first > 0
        && warps.get(first - 1).matrix().movesWholePixels()
        && !MovePass.of(warps.get(first - 1)).pads(canvasBefore(first - 1))) {
      first--;
    }
    moves = warps.size() - first;
  }

  static @Nullable LeadingResize find(Size source, List<Primitive> primitives) {
    List<Warp> warps = new ArrayList<>();
    for (Primitive primitive : primitives) {
      if (primitive instanceof Warp warp) {
        warps.add(warp);
      } else {
        return primitive instanceof Resize resize
                && resize.antialias()
                && resize.sampling() != Sampling.NEAREST
            ? new LeadingResize(warps, resize, source)
            : null;
      }
    }
    return null;
  }

  /** How many primitives the opening has. */
  int length() {
    return warps.size() + 1;
  }

  /** The warps that come before the last crops and flips. */
  List<Warp> resampled() {
    return warps.subList(0, warps.size() - moves);
  }

  /** The largest of 1, 2, 4 and 8 that leaves the result as it is, sharpness aside. */
  int reduction() {
    WarpChain chain = chain();
    Size input = canvasBefore(warps.size());
    if (chain == null || input.shortSide() < THINNEST) {
      return 1;
    }
    double shrink = resize.canvas().fitInto(input);
    // A warp on the reduced source blurs it again, so it gets half the room.
    double room =
        shrink / LEFT_TO_RESIZE / (resampled().isEmpty() ? 1 : Math.max(1, chain.zoom()) * 2);
    return Integer.highestOneBit((int) Math.max(1, Math.min(8, room)));
  }

  /** The {@link #resampled} warps as one chain, if they make one. */
  @Nullable WarpChain chain() {
    WarpChain chain = new WarpChain(source);
    for (Warp warp : resampled()) {
      if (!chain.add(warp)) {
        return null;
      }
    }
    return chain;
  }

  /**
   * Adds the resize of the last crop, and then the flips and turns, which now move fewer pixels.
   */
  void emitResize(List<Pass> passes, int reduction) {
    Matrix forward = Matrix.IDENTITY;
    for (Warp warp : warps.subList(warps.size() - moves, warps.size())) {
      forward = forward.then(warp.matrix());
    }
    Size cropped = canvasBefore(warps.size());
    MovePass move = MovePass.of(new Warp(forward, cropped, Sampling.NEAREST, Border.BLACK));
    Size canvas = resize.canvas();
    Size unturned = move.transposed() ? canvas.transposed() : canvas;
    passes.add(
        ResizePass.of(
            new Resize(unturned, resize.sampling()),
            move.origin(cropped.bounds()),
            canvasBefore(warps.size() - moves),
            reduction));
    if (move.transposed() || move.across().step() < 0 || move.down().step() < 0) {
      passes.add(
          new MovePass(
              whole(move.across(), canvas.width()),
              whole(move.down(), canvas.height()),
              move.transposed(),
              Border.BLACK,
              canvas));
    }
  }

  private static MovePass.Axis whole(MovePass.Axis direction, int length) {
    return new MovePass.Axis(direction.step() > 0 ? 0 : length - 1, direction.step());
  }

  private Size canvasBefore(int warp) {
    return warp == 0 ? source : warps.get(warp - 1).canvas();
  }
}
