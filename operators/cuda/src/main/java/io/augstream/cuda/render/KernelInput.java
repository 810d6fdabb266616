package io.augstream.cuda.render;

import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.plan.MovePass;
import io.augstream.primitive.Border;
import java.nio.ByteBuffer;

/**
 * What a sweep reads: a region, seen through a move that may show a border.
 *
 * @param canvas the size of the region's canvas
 */
record KernelInput(DeviceView region, MovePass move, Size canvas) {
  private static final MovePass.Axis SAME = new MovePass.Axis(0, 1);
  private static final Size ANY = new Size(1, 1);

  /** An edge border needs no canvas, since it repeats the region's own edge. */
  private static final MovePass UNMOVED =
      new MovePass(SAME, SAME, false, Border.of(Border.Mode.EDGE), ANY);

  static KernelInput of(DeviceView region) {
    return new KernelInput(region, UNMOVED, ANY);
  }

  @SuppressWarnings("ReferenceEquality") // no plan holds this very move
  boolean isPlain() {
    return move == UNMOVED;
  }

  @SuppressWarnings("EnumOrdinal") // the kernels' enum has the same order
  void put(ByteBuffer job) {
    job.putLong(region.address());
    job.putInt(move.border().mode().ordinal()).putInt(move.border().fill().packed());
    put(job, move.across(), move.transposed());
    put(job, move.down(), !move.transposed());
  }

  private void put(ByteBuffer job, MovePass.Axis axis, boolean vertical) {
    Rect held = region.window();
    int before = vertical ? held.y() : held.x();
    job.putInt(axis.first() - before).putInt(axis.step());
    job.putInt(vertical ? held.height() : held.width()).putInt(before);
    job.putInt(vertical ? canvas.height() : canvas.width());
    job.putInt(vertical ? region.down() : region.across());
  }
}
