package io.augstream.codec;

import java.io.IOException;
import java.io.InputStream;

/** The stream of a decompressor that gives some bytes at a time. */
abstract class RunStream extends InputStream {
  private final byte[] run;
  private int start;
  private int end;

  RunStream(int longestRun) {
    run = new byte[longestRun];
  }

  /** Writes the next bytes at the array's start, and returns how many: 0 at the end. */
  abstract int expand(byte[] run) throws IOException;

  @Override
  public final int read() throws IOException {
    return hasMore() ? run[start++] & 0xFF : -1;
  }

  @Override
  public final int read(byte[] into, int offset, int length) throws IOException {
    if (length > 0 && !hasMore()) {
      return -1;
    }
    int count = Math.min(length, end - start);
    System.arraycopy(run, start, into, offset, count);
    start += count;
    return count;
  }

  private boolean hasMore() throws IOException {
    if (start == end) {
      end = expand(run);
      start = 0;
    }
    return start < end;
  }
}
