package io.augstream.cli.topic;

import io.augstream.batch.Entry;
import io.augstream.image.Bytes;
import io.augstream.image.EncodedImage;
import io.augstream.sample.Sample;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Keeps seek indexes from one epoch to the next, since making one costs most of a decode. An index
 * is checked against its image before it is sent, so a file that changes, or two with one id, get a
 * new one. Threads may share it.
 */
final class IndexCache {
  /** Roughly what the map and an index's objects add. */
  private static final int ENTRY_BYTES = 100;

  private final Map<String, Bytes> indexes = new ConcurrentHashMap<>();
  private final AtomicLong room;

  IndexCache(long bytes) {
    room = new AtomicLong(bytes);
  }

  void remember(Sample sample) {
    if (sample.picture() instanceof EncodedImage image
        && image.seekIndex() != null
        && !indexes.containsKey(sample.id())) {
      Bytes index = image.seekIndex();
      if (room.addAndGet(-index.length() - ENTRY_BYTES) >= 0) {
        // A copy, since a slice would hold on to all the bytes around it.
        indexes.put(
            sample.id(), Bytes.of(Arrays.copyOfRange(index.array(), index.offset(), index.end())));
      }
    }
  }

  /** An entry that comes with its index, if that is known. */
  Entry recalling(Entry entry) {
    return Entry.of(
        entry.id(),
        limits -> {
          Sample sample = entry.load(limits);
          Bytes index = indexes.get(sample.id());
          return index != null && sample.picture() instanceof EncodedImage image
              ? sample.with(new EncodedImage(image.bytes(), index))
              : sample;
        });
  }
}
