package io.augstream.batch;

import io.augstream.image.Bytes;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Limits;
import io.augstream.sample.Outcome;
import io.augstream.sample.Sample;
import io.augstream.step.Draw;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * How a dataset becomes records. Every command forms them here, so that steps which mix samples
 * find the same partners under each. Records depend on neither the order of listing nor on seek
 * indexes.
 *
 * @param size the most samples in a record
 * @param seed of the shuffle
 */
public record Batching(int size, long seed, Limits limits, Indexing indexing) {
  public static final int DEFAULT_SIZE = 32;

  /**
   * Each image leaves room for an index of this fraction of its bytes, whether it has one or not.
   */
  private static final int IMAGE_BYTES_PER_INDEX_BYTE = 8;

  public Batching {
    if (size < 1) {
      throw new IllegalArgumentException("a batch holds at least one sample, got " + size);
    }
  }

  /** Shuffles the entries afresh for this epoch, and cuts them into groups. Reads nothing. */
  public List<List<Entry>> groups(List<Entry> entries, long epoch) {
    record Placed(long place, Entry entry) {}
    long key = Draw.key(Draw.key(seed, "shuffle"), epoch);
    Map<String, Integer> copies = new HashMap<>();
    List<Entry> shuffled =
        entries.stream()
            .map(
                entry -> {
                  int copy = copies.merge(entry.id(), 1, Integer::sum);
                  return new Placed(Draw.key(Draw.key(key, entry.id()), copy), entry);
                })
            .sorted(Comparator.comparingLong(Placed::place))
            .map(Placed::entry)
            .toList();
    List<List<Entry>> groups = new ArrayList<>();
    for (int from = 0; from < shuffled.size(); from += size) {
      groups.add(shuffled.subList(from, from + Math.min(size, shuffled.size() - from)));
    }
    return groups;
  }

  /**
   * Reads a group as one record, or as several where its bytes would pass the limit. Groups are
   * independent, so threads may load them side by side.
   */
  public void load(
      List<Entry> group, Consumer<List<Sample>> records, Consumer<Outcome.Rejected> rejections) {
    List<Sample> record = new ArrayList<>();
    long free = capacity();
    long spare = capacity();
    for (Entry entry : group) {
      Sample sample;
      long bare;
      try {
        sample = entry.load(limits);
        bare = BatchWriter.bytes(Indexing.DROP.apply(sample));
        limits.checkBytes("the sample", bare + BatchWriter.END_BYTES);
      } catch (BadSampleException bad) {
        rejections.accept(new Outcome.Rejected(entry.id(), bad));
        continue;
      }
      int imageBytes = BatchWriter.image(sample).bytes().length();
      long share =
          Math.min(
              capacity(), bare + 2L * TarHeader.BLOCK + imageBytes / IMAGE_BYTES_PER_INDEX_BYTE);
      if (share > free) {
        records.accept(indexed(record, spare));
        spare = capacity();
        record = new ArrayList<>();
        free = capacity();
      }
      record.add(sample);
      free -= share;
      spare -= bare;
    }
    if (!record.isEmpty()) {
      records.accept(indexed(record, spare));
    }
  }

  /** An index that would take the record past its limit is left out, which costs only speed. */
  private List<Sample> indexed(List<Sample> record, long spareBytes) {
    List<Sample> indexed = new ArrayList<>(record.size());
    long spare = spareBytes;
    for (Sample bare : record) {
      Sample sample = indexing.apply(bare);
      Bytes index = BatchWriter.image(sample).seekIndex();
      long bytes = index == null ? 0 : TarHeader.BLOCK + TarHeader.padded(index.length());
      if (bytes <= spare) {
        indexed.add(sample);
        spare -= bytes;
      } else {
        indexed.add(Indexing.DROP.apply(sample));
      }
    }
    return indexed;
  }

  private long capacity() {
    return (long) limits.recordBytes() - BatchWriter.END_BYTES;
  }
}
