package io.augstream.targets;

import io.augstream.image.Rect;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Class ids over a rectangle of a canvas, row by row. Beyond it every id is 0.
 *
 * @param wide whether an id takes four bytes, little-endian, and not one
 */
record MaskPlane(Rect area, boolean wide, byte[] data) {
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

  static MaskPlane zeros(Rect area, boolean wide) {
    return new MaskPlane(area, wide, new byte[Math.toIntExact(area.pixels() * (wide ? 4 : 1))]);
  }

  static boolean needsWide(int id) {
    return (id & ~0xFF) != 0;
  }

  /** The position among the ids of this pixel of the canvas. */
  int index(int x, int y) {
    return (y - area.y()) * area.width() + x - area.x();
  }

  int get(int index) {
    return wide ? (int) INTS.get(data, 4 * index) : data[index] & 0xFF;
  }

  int at(int x, int y) {
    boolean inside = x >= area.x() && x < area.right() && y >= area.y() && y < area.bottom();
    return inside ? get(index(x, y)) : 0;
  }

  void set(int index, int id) {
    if (wide) {
      INTS.set(data, 4 * index, id);
    } else {
      data[index] = (byte) id;
    }
  }

  void fill(int from, int to, int id) {
    if (wide) {
      for (int i = from; i < to; i++) {
        set(i, id);
      }
    } else {
      Arrays.fill(data, from, to, (byte) id);
    }
  }

  void fill(Rect patch, int id) {
    Rect part = area.intersection(patch);
    for (int y = part.y(); y < part.bottom(); y++) {
      fill(index(part.x(), y), index(part.right(), y), id);
    }
  }

  /** Copies the other plane's ids wherever the two overlap. */
  void paint(MaskPlane other) {
    Rect part = area.intersection(other.area);
    for (int y = part.y(); y < part.bottom(); y++) {
      int from = other.index(part.x(), y);
      int to = index(part.x(), y);
      if (wide || other.wide) {
        for (int i = 0; i < part.width(); i++) {
          set(to + i, other.get(from + i));
        }
      } else {
        System.arraycopy(other.data, from, data, to, part.width());
      }
    }
  }

  MaskPlane shifted(int dx, int dy) {
    return new MaskPlane(area.shifted(dx, dy), wide, data);
  }

  /** A copy in which the map's keys have become its values. */
  MaskPlane renamed(Map<Integer, Integer> names) {
    int[] table = IntStream.range(0, wide ? 1 << 16 : 1 << 8).toArray();
    for (var name : names.entrySet()) {
      if (name.getKey() >= 0 && name.getKey() < table.length) {
        table[name.getKey()] = name.getValue();
      }
    }
    MaskPlane renamed = zeros(area, wide || names.values().stream().anyMatch(MaskPlane::needsWide));
    for (int i = 0, count = (int) area.pixels(); i < count; i++) {
      renamed.set(i, table[get(i)]);
    }
    return renamed;
  }

  /** How many pixels each id has, in the order of the ids. */
  Map<Integer, Integer> counts() {
    Map<Integer, Integer> counts = new TreeMap<>();
    int step = wide ? 4 : 1;
    for (int at = 0; at < data.length; ) {
      // Masks are long runs, and a run ends where the ids first differ from their successors.
      int same = Arrays.mismatch(data, at, data.length - step, data, at + step, data.length);
      int run = (same < 0 ? data.length - step - at : same) / step + 1;
      counts.merge(get(at / step), run, Integer::sum);
      at += run * step;
    }
    return counts;
  }

  /** The smallest rectangle that holds every id but 0. */
  Rect extent() {
    Rect extent = Rect.EMPTY;
    for (int y = area.y(); y < area.bottom(); y++) {
      int left = area.x();
      int right = area.right();
      while (left < right && get(index(left, y)) == 0) {
        left++;
      }
      while (left < right && get(index(right - 1, y)) == 0) {
        right--;
      }
      extent = extent.hull(Rect.between(left, y, right, y + 1));
    }
    return extent;
  }
}
