package io.augstream.kafka.client;

import io.augstream.kafka.Topic;
import io.augstream.kafka.admin.Topics;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;

/**
 * The records that a topic held at one moment, and how far a job has got through them.
 *
 * <p>This is how a job learns that it has reached the end. Flink's bounded Kafka source can't
 * serve: its checkpoints hold the old end, and once restored from one it never finishes
 * (FLINK-31006).
 */
public final class Backlog {
  private static final Duration STILL = Duration.ofSeconds(2);

  private final Topics topics;
  private final Map<TopicPartition, Long> ends;
  private final Map<TopicPartition, Long> positions;
  private final long size;
  private long lastLook;

  public Backlog(Topics topics, Topic topic) throws IOException {
    this.topics = topics;
    positions = topics.starts(topic);
    ends = topics.ends(topic);
    size = behind();
    lastLook = System.nanoTime();
  }

  /** In offsets, which are records unless the topic is written in transactions. */
  public long size() {
    return size;
  }

  /**
   * How many offsets are left.
   *
   * @param reached by partition, the offset after the last record that is done
   */
  public long remaining(Map<Integer, Long> reached) throws IOException {
    long before = behind();
    positions.replaceAll(
        (partition, at) -> Math.max(at, reached.getOrDefault(partition.partition(), 0L)));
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

  /** The offsets after the last record may all be transaction markers, or aborted records. */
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
