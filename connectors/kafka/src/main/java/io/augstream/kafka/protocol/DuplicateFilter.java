package io.augstream.kafka.protocol;

import io.augstream.kafka.Message;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.zip.CRC32;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * Spots the outputs that a job wrote again, by the rule of the Python client's {@code Stream}.
 * Keeps eight bytes for each output, and an entry for each input record. Threads may share it.
 */
public final class DuplicateFilter {
  /** For each input record, its outputs' positions and checksums. */
  private final Map<String, long[]> seen = new HashMap<>();

  /**
   * Whether an earlier record came from the same place in the input and had the same bytes. Equal
   * frames from different records are different samples, and so are different samples that jobs on
   * two input topics found at the same place.
   */
  public boolean isRepeat(Message output) {
    Optional<String> offset = output.header(HeaderNames.SOURCE_OFFSET);
    if (offset.isEmpty()) {
      return false;
    }
    var checksum = new CRC32();
    checksum.update(output.valueOrEmpty());
    long position = NumberUtils.toInt(output.header(HeaderNames.POSITION).orElse(""));
    String source = output.header(HeaderNames.SOURCE_PARTITION).orElse("") + " " + offset.get();
    return !add(source, (position << Integer.SIZE) | checksum.getValue());
  }

  private synchronized boolean add(String source, long output) {
    long[] outputs = seen.getOrDefault(source, ArrayUtils.EMPTY_LONG_ARRAY);
    int found = Arrays.binarySearch(outputs, output);
    if (found < 0) {
      seen.put(source, ArrayUtils.insert(-found - 1, outputs, output));
    }
    return found < 0;
  }
}
