package io.augstream.sample;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;

/**
 * One thread's arrays for outputs, each lent to a sample. A pipeline's outputs have few sizes, and
 * a new array would be cleared in cold memory.
 */
public final class ArrayPool {
  private static final int FEWEST_SPARES = 8;
  private static final long SPARE_BYTES = 128 << 20;

  /** Larger outputs seldom repeat a length, and kept ones would only burden the collector. */
  private static final int LARGEST_EXACT = 2 << 20;

  private final boolean exact;
  private final Map<Integer, byte[]> lent = new HashMap<>();
  private final Deque<byte[]> spares = new ArrayDeque<>();
  private int mostSpares = FEWEST_SPARES;
  private long spareBytes;

  /** Takes whether an array must have just the length that is asked for, or may be longer. */
  public ArrayPool(boolean exact) {
    this.exact = exact;
  }

  /** An array of old bytes: the one that fits and was used last. */
  public byte[] lend(int index, int length) {
    byte[] array = null;
    for (Iterator<byte[]> rest = spares.iterator(); array == null && rest.hasNext(); ) {
      byte[] spare = rest.next();
      if (exact ? spare.length == length : spare.length >= length) {
        array = spare;
        spareBytes -= spare.length;
        rest.remove();
      }
    }
    array = array == null ? new byte[length] : array;
    lent.put(index, array);
    mostSpares = Math.max(mostSpares, lent.size());
    return array;
  }

  /** The array that this sample was lent. */
  public byte[] get(int index) {
    return Objects.requireNonNull(lent.get(index));
  }

  public void takeBack(int index) {
    byte[] array = lent.remove(index);
    if (array != null && !(exact && array.length > LARGEST_EXACT)) {
      spares.addFirst(array);
      spareBytes += array.length;
    }
    while (spares.size() > mostSpares || spareBytes > SPARE_BYTES) {
      spareBytes -= spares.removeLast().length;
    }
  }
}
