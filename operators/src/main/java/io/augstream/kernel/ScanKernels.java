package io.augstream.kernel;

import static io.augstream.kernel.Lanes.BYTES;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.VectorMask;

/** Byte-level work on a JPEG's scan. */
public final class ScanKernels {
  private ScanKernels() {}

  /**
   * Copies up to the first 0xFF, and perhaps a vector more.
   *
   * @return how many bytes came before it, or before the end
   */
  public static int copyUntilMarker(byte[] file, int from, int end, byte[] target, int to) {
    int i = 0;
    for (; i <= end - from - BYTES.length(); i += BYTES.length()) {
      ByteVector run = ByteVector.fromArray(BYTES, file, from + i);
      run.intoArray(target, to + i);
      VectorMask<Byte> markers = run.eq((byte) -1);
      if (markers.anyTrue()) {
        return i + markers.firstTrue();
      }
    }
    for (; from + i < end && file[from + i] != -1; i++) {
      target[to + i] = file[from + i];
    }
    return i;
  }
}
