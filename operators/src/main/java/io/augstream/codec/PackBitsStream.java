package io.augstream.codec;

import io.augstream.image.Bytes;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Expands the PackBits runs of one TIFF strip or tile (TIFF 6.0, section 9). */
final class PackBitsStream extends RunStream {
  private final ByteBuffer packed;
  private final byte[] run = new byte[128];

  PackBitsStream(Bytes packed) {
    this.packed = packed.buffer();
  }

  @Override
  Bytes expand() {
    while (packed.remaining() > 1) {
      int header = packed.get();
      if (header >= 0) {
        int length = Math.min(header + 1, packed.remaining());
        packed.get(run, 0, length);
        return new Bytes(run, 0, length);
      }
      if (header != Byte.MIN_VALUE) {
        Arrays.fill(run, 0, 1 - header, packed.get());
        return new Bytes(run, 0, 1 - header);
      }
    }
    return new Bytes(run, 0, 0);
  }
}
