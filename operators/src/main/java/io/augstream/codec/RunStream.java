package io.augstream.codec;

import io.augstream.image.Bytes;
import java.io.IOException;
import java.io.InputStream;

/** The stream of a decompressor that gives some bytes at a time. */
abstract class RunStream extends InputStream {
  private byte[] run = {};
  private int start;
  private int end;

  /** The next bytes, which may change at the next call; none at the end. */
  abstract Bytes expand() throws IOException;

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
      Bytes next = expand();
      run = next.array();
      start = next.offset();
      end = next.end();
    }
    return start < end;
  }
}
