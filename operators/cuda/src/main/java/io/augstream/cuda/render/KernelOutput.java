package io.augstream.cuda.render;

import io.augstream.image.Rect;
import io.augstream.sample.Output;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Where a sweep writes its window, with no gaps.
 *
 * @param output the tensor's form, or null for pixels
 */
record KernelOutput(long address, @Nullable Output output) {
  void put(ByteBuffer job, Rect window, Placement at) {
    int pixels = Math.toIntExact(window.pixels());
    boolean interleaved = output != null && output.layout() == Output.Layout.HWC;
    int across = interleaved ? 3 : 1;
    int down = across * window.width();
    long first = (long) (at.x() - window.x()) * across + (long) (at.y() - window.y()) * down;
    job.putLong(address + first * (output == null ? 4 : output.type().bytes()));
    job.putInt(at.xi() * across + at.yi() * down).putInt(at.xj() * across + at.yj() * down);
    job.putInt(interleaved ? 1 : pixels).putInt(element());
    for (int channel = 0; channel < 3; channel++) {
      job.putFloat(output == null ? 1 : output.gain(channel));
    }
    for (int channel = 0; channel < 3; channel++) {
      job.putFloat(output == null ? 0 : output.offset(channel));
    }
  }

  private int element() {
    if (output == null) {
      return 0;
    }
    return switch (output.type()) {
      case UINT8 -> 1;
      case FLOAT32 -> 2;
      case FLOAT16 -> 3;
      case BFLOAT16 -> 4;
      default -> throw new IllegalArgumentException("an image can't be of " + output.type());
    };
  }
}
