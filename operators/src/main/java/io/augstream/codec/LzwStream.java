package io.augstream.codec;

import io.augstream.image.Bytes;
import java.io.IOException;

/** Expands the LZW codes of one TIFF strip or tile (TIFF 6.0, section 13). */
final class LzwStream extends RunStream {
  private static final int CLEAR = 256;
  private static final int END = 257;
  private static final int FIRST_FREE = 258;
  private static final int MAX_WIDTH = 12;
  private static final int CODES = 1 << MAX_WIDTH;

  private final Bytes codes;

  /** A code above 257 stands for the string of an earlier code, and one more byte. */
  private final short[] prefix = new short[CODES];

  private final byte[] suffix = new byte[CODES];
  private final short[] prefixLength = new short[CODES];
  private int position;
  private int bits;
  private int bitCount;
  private int free = FIRST_FREE;
  private int previous = CLEAR;
  private byte previousFirst;

  LzwStream(Bytes codes) {
    super(2 * CODES);
    this.codes = codes;
  }

  @Override
  int expand(byte[] run) throws IOException {
    int length = 0;
    while (length < CODES && previous != END) {
      int code = nextCode();
      if (code == CLEAR) {
        free = FIRST_FREE;
      } else if (code > free || (code == free && previous == CLEAR)) {
        // What follows the last row need not be codes, so this is a fault only if more is read.
        if (length == 0) {
          throw new IOException("an LZW code is not in the table");
        }
        bitCount += width();
        break;
      } else if (code != END) {
        length += spell(code, run, length);
      }
      previous = code;
    }
    return length;
  }

  /** Writes the code's string, adds the table's next entry, and returns the string's length. */
  private int spell(int code, byte[] run, int at) {
    boolean adds = previous != CLEAR && free < CODES;
    if (adds) {
      prefix[free] = (short) previous;
      prefixLength[free] = (short) (prefixLength[previous] + 1);
      suffix[free] = previousFirst; // right if the code is this very entry, and else replaced below
    }
    int link = code;
    for (int i = at + prefixLength[code]; i > at; i--) {
      run[i] = suffix[link];
      link = prefix[link];
    }
    previousFirst = (byte) link;
    run[at] = previousFirst;
    if (adds) {
      suffix[free++] = previousFirst;
    }
    return prefixLength[code] + 1;
  }

  /** Codes widen one entry before they must. */
  private int width() {
    return Math.min(MAX_WIDTH, Integer.SIZE - Integer.numberOfLeadingZeros(free + 1));
  }

  private int nextCode() {
    int width = width();
    for (; bitCount < width; bitCount += 8) {
      if (position == codes.length()) {
        return END;
      }
      bits = bits << 8 | codes.at(position++);
    }
    bitCount -= width;
    return bits >> bitCount & (1 << width) - 1;
  }
}
