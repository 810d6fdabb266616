package io.augstream.kafka;

import io.augstream.sample.BadSampleException;
import io.augstream.sample.Fault;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.record.AbstractRecords;
import org.apache.kafka.common.record.CompressionType;
import org.apache.kafka.common.record.RecordBatch;

/**
 * A topic as its broker describes it.
 *
 * @param id differs between a deleted topic and a later one of the same name
 * @param maxMessageBytes the most that a record may take, with its key, headers and framing
 * @param expires whether the broker deletes old records, read or not
 */
public record Topic(String name, String id, int partitions, int maxMessageBytes, boolean expires)
    implements Serializable {

  /** The topic that holds the rejections of the one named. */
  public static String rejectedOf(String output) {
    return output + ".rejected";
  }

  /** The topic that holds the audit failures of the one named. */
  public static String auditOf(String output) {
    return output + ".audit";
  }

  public boolean accepts(Message message) {
    return framedBytes(message) <= maxMessageBytes;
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
  }

  List<TopicPartition> topicPartitions() {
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
