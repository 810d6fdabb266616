package io.augstream.codec.jpeg;

import io.augstream.image.Bytes;
import io.augstream.kernel.Lanes;
import java.util.Arrays;

/**
 * Decodes two AC coefficients in one look-up. Entropy decoding waits on each look-up in turn, so
 * halving their number nearly halves its time.
 *
 * <p>The first of a pair lies wholly within the index, and the entry holds its value. Of the last,
 * only the code and the sign bit do: its value is all the bits consumed plus a bias, in 16-bit
 * arithmetic. An entry for one coefficient has a first that the last overwrites. From the low end,
 * an entry holds:
 *
 * <ul>
 *   <li>8 bits: how many bits it consumes;
 *   <li>8 bits: the zeros before the first, times {@link #STEP};
 *   <li>16 bits: how far it advances in the block, times {@link #STEP}, or a flag;
 *   <li>16 bits: the first's value;
 *   <li>16 bits: the last's bias.
 * </ul>
 */
final class PairTable {
  static final int BITS = 11;

  /** How far apart a block's coefficients are stored. */
  static final int STEP = Lanes.COUNT;

  /** The last symbol is the end of the block. */
  static final int ENDS_BLOCK = 0x4000 << 16;

  /** The first code is too long for the index. */
  private static final int UNKNOWN = 0x2000 << 16;

  final long[] entries = new long[1 << BITS];
  final HuffmanTable single = new HuffmanTable();

  /** Entries for one symbol, with the index bits that it needs in place of the first's zeros. */
  private final long[] lasts = new long[1 << BITS];

  void define(Bytes definition) {
    if (!single.define(definition)) {
      return;
    }
    for (int index = 0; index < lasts.length; ) {
      long last = last((long) index << -BITS);
      int span = last == 0 ? 1 : 1 << (BITS - needed(last));
      Arrays.fill(lasts, index, index + span, last == 0 ? UNKNOWN | 0xFF00 : last);
      index += span;
    }
    for (int index = 0; index < entries.length; ) {
      index += pairUp(index);
    }
  }

  /** The entry for the symbol that these bits start with, or 0 if it needs too many of them. */
  private long last(long bits) {
    int found = single.decode(bits);
    int length = found >> 8;
    int zeros = (found >> 4) & 15;
    int size = found & 15;
    int needed = length + Math.min(1, size);
    if (found == 0 || needed > BITS) {
      return 0;
    }
    long bias = HuffmanTable.value(bits << length, size) - (bits >>> -(length + size));
    int advance = size == 0 && zeros < 15 ? ENDS_BLOCK : ((zeros + 1) * STEP) << 16;
    return bias << 48 | advance | needed << 8 | (length + size);
  }

  /**
   * Fills the entries that start with the same first coefficient, and returns how many they are.
   */
  private int pairUp(int index) {
    long first = lasts[index];
    long alone = first & ~0xFF00L;
    int used = (int) first & 0xFF;
    if (((int) first & (ENDS_BLOCK | UNKNOWN)) != 0 || used >= BITS) {
      entries[index] = alone;
      return 1;
    }
    int room = BITS - used;
    long prefix = index >> room;
    int advance = (int) first >>> 16;
    long head =
        ((prefix + (first >>> 48)) & 0xFFFF) << 32 | advance << 16 | (advance - STEP) << 8 | used;
    for (int rest = 0; rest < 1 << room; rest++) {
      long last = lasts[rest << used];
      entries[index + rest] =
          needed(last) > room ? alone : head + (last & ~0xFF00L) - (prefix << last << 48);
    }
    return 1 << room;
  }

  private static int needed(long last) {
    return ((int) last >> 8) & 0xFF;
  }
}
