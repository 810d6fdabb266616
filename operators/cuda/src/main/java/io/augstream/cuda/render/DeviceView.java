package io.augstream.cuda.render;

import io.augstream.cuda.device.DeviceImage;
import io.augstream.image.Rect;
import io.augstream.plan.MovePass;
import java.nio.ByteBuffer;

/**
 * A window of a canvas, on the GPU. Crops, flips and turns change only how it is addressed.
 *
 * @param address of the window's top left pixel
 * @param across ints from a pixel to the one on its right; it may be negative, as may {@code down}
 * @param ready the first round that may read it
 */
record DeviceView(long address, int across, int down, Rect window, int ready) {
  static DeviceView of(DeviceImage image) {
    return new DeviceView(image.address(), 1, image.stride(), image.window(), 0);
  }

  DeviceView within(Rect part) {
    if (!window.contains(part)) {
      throw new IllegalArgumentException("the plan reads " + part + ", but is given " + window);
    }
    return new DeviceView(addressOf(part.x(), part.y()), across, down, part, ready);
  }

  /** A window of the move's canvas that shows these pixels and no border. */
  DeviceView moved(MovePass move, Rect result) {
    int u = move.across().at(result.x());
    int v = move.down().at(result.y());
    boolean turned = move.transposed();
    return new DeviceView(
        turned ? addressOf(v, u) : addressOf(u, v),
        move.across().step() * (turned ? down : across),
        move.down().step() * (turned ? across : down),
        result,
        ready);
  }

  /** Writes the address and the two pitches. */
  void put(ByteBuffer job) {
    job.putLong(address).putInt(across).putInt(down);
  }

  private long addressOf(int x, int y) {
    return address + 4 * ((long) (x - window.x()) * across + (long) (y - window.y()) * down);
  }
}
