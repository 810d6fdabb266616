package io.augstream.kafka;

import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;

/**
 * The records that a topic held at one moment, and how far a consumer group has got through them.
 *
 * <p>This is how a job learns that it has reached the end. Flink's bounded Kafka source can't
 * serve: its checkpoints hold the old end, and once restored from one it never finishes
 * (FLINK-31006).
 */
public final class Backlog {
  private static final Duration STILL = Duration.ofSeconds(2);

  private final Topics topics;
  private final String group;
  private final Map<TopicPartition, Long> ends;
  private final Map<TopicPartition, Long> positions;
  private final long size;
  private long lastLook = System.nanoTime();

  /** The group must be new, since any offset that it holds counts as work done. */
  public Backlog(Topics topics, Topic topic, String group) throws IOException {
    this.topics = topics;
    this.group = group;
    positions = topics.starts(topic);
    ends = topics.ends(topic);
    size = behind();
  }

  /** In offsets, which are records unless the topic is written in transactions. */
  public long size() {
    return size;
  }

  /** Asks the broker how many offsets are left. */
  public long remaining() throws IOException {
    long before = behind();
    topics.committed(group).forEach((partition, at) -> positions.merge(partition, at, Math::max));
    long left = behind();
    if (left < before) {
      lastLook = System.nanoTime();
    } else if (left > 0 && System.nanoTime() - lastLook > STILL.toNanos()) {
      if (!holdsRecords()) {
        positions.putAll(ends);
        return 0;
      }
      lastLook = System.nanoTime();
    }
    return left;
  }

  /** Flink commits no offset past the last record, though markers and aborted ones may follow. */
  private boolean holdsRecords() throws IOException {
    try (var reader = new TopicReader(topics.cluster(), positions, ends)) {
      while (!reader.atEnd()) {
        if (!reader.poll().isEmpty()) {
          return true;
        }
      }
      return false;
    }
  }

  private long behind() {
    return ends.entrySet().stream()
        .mapToLong(end -> Math.max(0, end.getValue() - positions.getOrDefault(end.getKey(), 0L)))
        .sum();
  }
}
