package io.augstream.kafka;

import io.augstream.sample.BadSampleException;
import io.augstream.sample.Fault;
import java.io.Serializable;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.record.AbstractRecords;
import org.apache.kafka.common.record.CompressionType;
import org.apache.kafka.common.record.RecordBatch;

/**
 * A topic as its broker describes it.
 *
 * @param id differs between a deleted topic and a later one of the same name
 * @param maxMessageBytes the most that a record may take, with its key, headers and framing
 * @param expires whether the broker deletes old records, read or not
 * @param oldestMillis how far in the past a record's timestamp may lie
 * @param newestMillis how far in the future it may
 */
public record Topic(
    String name,
    String id,
    int partitions,
    int maxMessageBytes,
    boolean expires,
    long oldestMillis,
    long newestMillis)
    implements Serializable {
  /** For the time that a record takes to reach the broker, and for clocks that differ. */
  private static final long LEEWAY_MILLIS = 5 * 60_000;

  public static Topic described(
      String name, String id, int partitions, Map<String, String> settings) {
    ToLongFunction<String> limit =
        key -> settings.containsKey(key) ? Long.parseLong(settings.get(key)) : Long.MAX_VALUE;
    long bytes =
        Math.min(
            limit.applyAsLong(TopicConfig.MAX_MESSAGE_BYTES_CONFIG),
            limit.applyAsLong(TopicConfig.SEGMENT_BYTES_CONFIG));
    long never = Long.MAX_VALUE;
    boolean restamps =
        "LogAppendTime".equals(settings.get(TopicConfig.MESSAGE_TIMESTAMP_TYPE_CONFIG));
    return new Topic(
        name,
        id,
        partitions,
        (int) Math.min(bytes, Integer.MAX_VALUE),
        deletes(settings),
        restamps ? never : limit.applyAsLong(TopicConfig.MESSAGE_TIMESTAMP_BEFORE_MAX_MS_CONFIG),
        restamps ? never : limit.applyAsLong(TopicConfig.MESSAGE_TIMESTAMP_AFTER_MAX_MS_CONFIG));
  }

  /** Compaction counts too: it keeps only the last epoch of each id. */
  public static boolean deletes(Map<String, String> settings) {
    return settings
            .getOrDefault(TopicConfig.CLEANUP_POLICY_CONFIG, "")
            .contains(TopicConfig.CLEANUP_POLICY_COMPACT)
        || Stream.of(TopicConfig.RETENTION_MS_CONFIG, TopicConfig.RETENTION_BYTES_CONFIG)
            .anyMatch(limit -> Long.parseLong(settings.getOrDefault(limit, "-1")) >= 0);
  }

  /** The topic that holds the rejections of the one named. */
  public static String rejectedOf(String output) {
    return output + ".rejected";
  }

  /** The topic that holds the audit failures of the one named. */
  public static String auditOf(String output) {
    return output + ".audit";
  }

  public boolean accepts(Message message) {
    return framedBytes(message) <= maxMessageBytes && acceptsTime(message);
  }

  /** Rejects a sample whose record the broker would refuse. */
  public void checkAccepts(Message message) {
    int bytes = framedBytes(message);
    if (bytes > maxMessageBytes) {
      throw new BadSampleException(
          Fault.TOO_LARGE,
          "the record takes %s bytes, over the limit of %s on the topic %s (raise its max.message.bytes)"
              .formatted(bytes, maxMessageBytes, name));
    }
    if (!acceptsTime(message)) {
      throw new BadSampleException(
          Fault.BAD_RECORD,
          "the topic %s refuses the timestamp %s (raise its message.timestamp.before.max.ms or message.timestamp.after.max.ms)"
              .formatted(name, Instant.ofEpochMilli(message.timestamp())));
    }
  }

  private boolean acceptsTime(Message message) {
    long ahead = message.timestamp() - System.currentTimeMillis();
    long allowed = ahead > 0 ? newestMillis : oldestMillis;
    return message.timestamp() < 0
        || allowed == Long.MAX_VALUE
        || Math.abs(ahead) <= allowed - Math.min(allowed / 2, LEEWAY_MILLIS);
  }

  public List<TopicPartition> topicPartitions() {
    return IntStream.range(0, partitions).mapToObj(i -> new TopicPartition(name, i)).toList();
  }

  /** By the producer's own reckoning, which is never below the broker's. */
  private static int framedBytes(Message message) {
    return AbstractRecords.estimateSizeInBytesUpperBound(
        RecordBatch.CURRENT_MAGIC_VALUE,
        CompressionType.NONE,
        message.key(),
        message.value(),
        message.headers());
  }
}
