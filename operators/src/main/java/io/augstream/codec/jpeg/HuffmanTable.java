package io.augstream.codec.jpeg;

import io.augstream.image.Bytes;
import java.util.Arrays;

/** Decodes one symbol at a time. Bits are handed over at the top of a long. */
final class HuffmanTable {
  /** Codes up to this long take one look-up. */
  static final int BITS = 9;

  /** What {@link #decode} gives for each start of the bits, or 0 for a longer code. */
  private final char[] shortCodes = new char[1 << BITS];

  /** By length: the first code that is too large, and where its symbols are less the first code. */
  private final int[] ends = new int[17];

  private final int[] starts = new int[17];
  private byte[] definition = new byte[0];

  /** Takes 16 counts and the symbols. Returns false if they are the ones it has already. */
  boolean define(Bytes given) {
    if (given.equals(Bytes.of(definition))) {
      return false;
    }
    definition = given.copy();
    int code = 0;
    int next = 16;
    int filled = 0;
    for (int length = 1; length <= 16; length++) {
      int count = given.at(length - 1);
      starts[length] = next - code;
      for (int i = 0; i < count && length <= BITS; i++) {
        Arrays.fill(
            shortCodes,
            filled,
            filled + (1 << (BITS - length)),
            (char) (length << 8 | given.at(next + i)));
        filled += 1 << (BITS - length);
      }
      next += count;
      ends[length] = code + count;
      code = (code + count) << 1;
    }
    Arrays.fill(shortCodes, filled, shortCodes.length, (char) 0);
    return true;
  }

  /** The code's length times 256, plus its symbol; 0 if the bits start with no code. */
  int decode(long bits) {
    int found = shortCodes[(int) (bits >>> (64 - BITS))];
    return found != 0 ? found : decodeLong(bits);
  }

  private int decodeLong(long bits) {
    for (int length = BITS + 1; length <= 16; length++) {
      int code = (int) (bits >>> -length);
      if (code < ends[length]) {
        return length << 8 | (definition[starts[length] + code] & 0xFF);
      }
    }
    return 0;
  }

  /** The signed number that the top {@code size} bits stand for (T.81, figure F.12). */
  static int value(long bits, int size) {
    int magnitude = (int) (bits >>> 1 >>> (63 - size));
    return magnitude + ((int) (~bits >> 63) & (1 - (1 << size)));
  }
}
