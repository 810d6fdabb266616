package io.augstream.kernel;

import static io.augstream.kernel.Lanes.BYTES;

import jdk.incubator.vector.ByteVector;

/** Byte-level work on a JPEG's scan. */
public final class ScanKernels {
  private ScanKernels() {}

  /** Where the first 0xFF stands, or {@code end}. */
  public static int findMarker(byte[] file, int from, int end) {
    ByteVector marker = ByteVector.broadcast(BYTES, (byte) -1);
    int at = from;
    int plain = BYTES.length();
    while (plain == BYTES.length() && at <= end - BYTES.length()) {
      plain = ByteVector.fromArray(BYTES, file, at).eq(marker).firstTrue();
      at += plain;
    }
    while (at < end && file[at] != -1) {
      at++;
    }
    return at;
  }
}
