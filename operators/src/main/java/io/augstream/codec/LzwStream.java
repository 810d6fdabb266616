package io.augstream.codec;

import io.augstream.image.Bytes;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Expands the LZW codes of one TIFF strip or tile (TIFF 6.0, section 13). Every code's string has
 * been written before, so the table only says where, and a string is copied eight bytes at a time.
 */
final class LzwStream extends RunStream {
  private static final int CLEAR = 256;
  private static final int END = 257;
  private static final int MAX_WIDTH = 12;
  private static final int LAST_CODE = (1 << MAX_WIDTH) - 1;

  /** The window begins with every byte, which are the strings of the codes below this. */
  private static final int LITERALS = 256;

  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);

  private final Bytes codes;
  private final int[] starts = new int[LAST_CODE + 1];
  private final short[] lengths = new short[LAST_CODE + 1];

  /** All that the table refers to: under 8 MB, since no string is longer than its code. */
  private byte[] window = new byte[1 << 14];

  private long bitsRead;

  /** The newest code, whose string ends with the first byte of the next one written. */
  private int newest = END;

  LzwStream(Bytes codes) {
    this.codes = codes;
    for (int i = 0; i < LITERALS; i++) {
      window[i] = (byte) i;
      starts[i] = i;
      lengths[i] = 1;
    }
  }

  /** Goes on until the table is cleared or, once it is full, for a few kilobytes. */
  @Override
  Bytes expand() throws IOException {
    byte[] out = window;
    long bit = bitsRead;
    int last = newest;
    int from = last == LAST_CODE ? starts[last] + lengths[last] : LITERALS;
    int at = from;
    while (true) {
      // Codes widen one entry before they must.
      int width = Math.min(MAX_WIDTH, Integer.SIZE - Integer.numberOfLeadingZeros(last + 1));
      int code = codeAt(bit, width);
      if (code > last || code == CLEAR || code == END) {
        // What follows the last row need not be codes, so it counts only if more is read.
        if (at > from || code == END) {
          break;
        }
        if (code != CLEAR) {
          throw new IOException("an LZW code is not in the table");
        }
        bit += width;
        last = END;
        from = LITERALS;
        at = from;
        continue;
      }
      bit += width;
      int start = starts[code];
      int length = lengths[code];
      if (at + length + Long.BYTES > out.length) {
        out = Arrays.copyOf(out, 2 * out.length);
      }
      int copied = 0;
      do {
        LONGS.set(out, at + copied, (long) LONGS.get(out, start + copied));
        copied += Long.BYTES;
      } while (copied < length);
      if (code == last) {
        out[at + length - 1] = out[start + length - 1];
      }
      at += length;
      if (last < LAST_CODE) {
        starts[++last] = at - length;
        lengths[last] = (short) (length + 1);
      } else if (at - from > LAST_CODE) {
        break;
      }
    }
    window = out;
    bitsRead = bit;
    newest = last;
    return new Bytes(out, from, at - from);
  }

  private int codeAt(long bit, int width) {
    int first = (int) (bit >>> 3);
    int word = 0;
    if (first <= codes.length() - Integer.BYTES) {
      word = (int) INTS.get(codes.array(), codes.offset() + first);
    } else if (bit + width > 8L * codes.length()) {
      return END;
    } else {
      for (int i = first; i < codes.length(); i++) {
        word |= codes.at(i) << (24 - 8 * (i - first));
      }
    }
    return word << (bit & 7) >>> (Integer.SIZE - width);
  }
}
