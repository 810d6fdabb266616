package io.augstream.engine.fused;

import io.augstream.image.Raster;
import io.augstream.kernel.ColumnTaps;
import io.augstream.kernel.Points;
import io.augstream.kernel.Sampler;
import io.augstream.kernel.Taps;
import java.util.ArrayList;
import java.util.List;

/**
 * An engine's working memory. Stages ask for arrays in much the same order for every image, so
 * handing them out in order soon stops allocating.
 */
final class Scratch {
  /** What is kept between images; one huge photograph must not pin its memory for good. */
  private static final long KEPT_BYTES = 128 << 20;

  final Taps taps = new Taps();
  final Points points = new Points();
  final Sampler sampler = new Sampler();

  private final List<int[]> ints = new ArrayList<>();
  private final List<byte[]> bytes = new ArrayList<>();
  private final List<ColumnTaps> columns = new ArrayList<>();
  private int intsTaken;
  private int bytesTaken;
  private int columnsTaken;
  private long held;

  /** An array of old values, with slack after this length. */
  int[] ints(long length) {
    int needed = Math.toIntExact(length + Raster.SLACK);
    if (intsTaken == ints.size()) {
      ints.add(new int[0]);
    }
    if (ints.get(intsTaken).length < needed) {
      held += 4L * (roomy(needed) - ints.get(intsTaken).length);
      ints.set(intsTaken, new int[roomy(needed)]);
    }
    return ints.get(intsTaken++);
  }

  byte[] bytes(long length) {
    int needed = Math.toIntExact(length + 4 * Raster.SLACK);
    if (bytesTaken == bytes.size()) {
      bytes.add(new byte[0]);
    }
    if (bytes.get(bytesTaken).length < needed) {
      held += roomy(needed) - bytes.get(bytesTaken).length;
      bytes.set(bytesTaken, new byte[roomy(needed)]);
    }
    return bytes.get(bytesTaken++);
  }

  ColumnTaps columnTaps() {
    if (columnsTaken == columns.size()) {
      columns.add(new ColumnTaps());
    }
    return columns.get(columnsTaken++);
  }

  /** Takes back everything that was handed out. */
  void reset() {
    intsTaken = 0;
    bytesTaken = 0;
    columnsTaken = 0;
    if (held > KEPT_BYTES) {
      ints.clear();
      bytes.clear();
      columns.clear();
      held = 0;
    }
  }

  private static int roomy(int needed) {
    return needed + Math.min(needed / 4, 1 << 20);
  }
}
