package io.augstream.kafka.client;

import io.augstream.kafka.Message;
import io.augstream.kafka.Topic;
import io.augstream.kafka.admin.Topics;
import io.augstream.kafka.config.ClientSettings;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/** Reads a topic's committed records, outside Flink and in no consumer group. */
public final class TopicReader implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(200);
  private static final Duration TIMEOUT = Duration.ofSeconds(60);

  private final KafkaConsumer<byte[], byte[]> consumer;
  private final ClientSettings cluster;

  private final Map<TopicPartition, Long> starts;
  private final Map<TopicPartition, Long> ends;
  private final Set<TopicPartition> unfinished;

  private final long span;
  private long remaining;
  private long lastAdvance = System.nanoTime();

  TopicReader(
      ClientSettings cluster, Map<TopicPartition, Long> starts, Map<TopicPartition, Long> ends) {
    this.cluster = cluster;
    this.starts = Map.copyOf(starts);
    this.ends = Map.copyOf(ends);
    consumer = new KafkaConsumer<>(cluster.consumer());
    consumer.assign(ends.keySet());
    unfinished = new HashSet<>();
    rewind();
    span = remaining;
  }

  /** Goes back to read the same records again. */
  public void rewind() {
    unfinished.addAll(ends.keySet());
    consumer.resume(unfinished);
    starts.forEach(consumer::seek);
    remaining = retireFinished();
    lastAdvance = System.nanoTime();
  }

  /** Reads from the earliest record to the last that is there now. */
  public static TopicReader toEnd(Topics topics, Topic topic) throws IOException {
    return new TopicReader(topics.cluster(), topics.starts(topic), topics.ends(topic));
  }

  /** Reads the last record of each partition, and perhaps the one before. */
  public static TopicReader tails(Topics topics, Topic topic) throws IOException {
    Map<TopicPartition, Long> starts = topics.starts(topic);
    Map<TopicPartition, Long> ends = topics.ends(topic);
    // The last offset may be a transaction's marker.
    starts.replaceAll((partition, start) -> Math.max(start, ends.getOrDefault(partition, 0L) - 2));
    return new TopicReader(topics.cluster(), starts, ends);
  }

  /** Reads from the earliest record, and never ends. */
  public static TopicReader following(Topics topics, Topic topic) throws IOException {
    Map<TopicPartition, Long> starts = topics.starts(topic);
    Map<TopicPartition, Long> never = new HashMap<>(starts);
    never.replaceAll((partition, start) -> Long.MAX_VALUE / starts.size());
    return new TopicReader(topics.cluster(), starts, never);
  }

  /** How many offsets there are to pass. Transaction markers take offsets too. */
  public long span() {
    return span;
  }

  public long passed() {
    return span - remaining;
  }

  public boolean atEnd() {
    return unfinished.isEmpty();
  }

  /**
   * The next few records, in order within each partition; none if none came for a moment.
   *
   * @throws IOException if nothing has come for a minute
   */
  public List<Message> poll() throws IOException {
    List<Message> messages = new ArrayList<>();
    long left;
    try {
      for (var record : consumer.poll(POLL)) {
        if (record.offset()
            < ends.getOrDefault(new TopicPartition(record.topic(), record.partition()), 0L)) {
          messages.add(Message.of(record));
        }
      }
      left = retireFinished();
    } catch (KafkaException e) {
      throw new IOException("can't read from " + cluster.bootstrap() + ": " + e.getMessage(), e);
    }
    if (left < remaining) {
      remaining = left;
      lastAdvance = System.nanoTime();
    } else if (System.nanoTime() - lastAdvance > TIMEOUT.toNanos()) {
      throw new IOException("no record has come from " + cluster.bootstrap() + " for a minute");
    }
    return messages;
  }

  /** Hands over every record up to the end. */
  public void forEach(Consumer<Message> action) throws IOException {
    while (!atEnd()) {
      poll().forEach(action);
    }
  }

  /** Stops fetching the partitions that are done, and returns how many offsets are left. */
  private long retireFinished() {
    long left = 0;
    for (TopicPartition partition : List.copyOf(unfinished)) {
      long behind = ends.getOrDefault(partition, 0L) - consumer.position(partition);
      if (behind > 0) {
        left += behind;
      } else {
        consumer.pause(List.of(partition));
        unfinished.remove(partition);
      }
    }
    return left;
  }

  @Override
  public void close() {
    consumer.close(CloseOptions.timeout(Duration.ZERO));
  }
}
