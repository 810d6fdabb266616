package io.augstream.kafka.client;

import io.augstream.kafka.Topic;
import io.augstream.kafka.admin.Topics;
import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a second job off a running job's topics, by being a member of the job's consumer group,
 * which needs no permission that the job lacks. Kafka takes a group's offsets only from its members
 * if it has any, so the lock also commits them, in the place of Flink's source.
 */
public final class JobLock implements AutoCloseable {
  private static final Duration HEARTBEAT = Duration.ofMillis(250);

  /** Time enough for a live member to notice that it was removed, and to join again. */
  private static final Duration REJOIN_TIME = Duration.ofSeconds(3);

  /** How often a live member is found before giving up: it may be a job that is stopping. */
  private static final int PROBES = 3;

  private static final Duration CALL_TIMEOUT = Duration.ofSeconds(2);

  private final Topics topics;
  private final String group;
  private final Topic input;
  private final Supplier<Map<Integer, Long>> positions;

  /** Sorts by the job's start, so that two jobs that find each other agree on which stays. */
  private final String clientId =
      "augstream-%016x-%s".formatted(System.currentTimeMillis(), UUID.randomUUID());

  private final Thread thread = new Thread(this::run, "augstream-lock");
  private Map<Integer, Long> committed = Map.of();
  private boolean joined;
  private boolean rebalanced;
  private volatile boolean closed;
  private volatile @Nullable IOException failure;

  private JobLock(
      Topics topics, String group, Topic input, Supplier<Map<Integer, Long>> positions) {
    this.topics = topics;
    this.group = group;
    this.input = input;
    this.positions = positions;
    thread.setDaemon(true);
  }

  /**
   * Holds the lock, on a thread of its own, for a job that has found it {@linkplain #checkFree
   * free}.
   *
   * @param positions by partition, the offset after the last record that the job has checkpointed
   */
  public static JobLock hold(
      Topics topics, String group, Topic input, Supplier<Map<Integer, Long>> positions) {
    var lock = new JobLock(topics, group, input, positions);
    lock.thread.start();
    return lock;
  }

  /**
   * Throws if a job holds the lock. A killed job would stay a member until its session timed out,
   * so members are removed, and only one that comes back counts.
   */
  public static void checkFree(Topics topics, String group) throws IOException {
    Collection<MemberDescription> members = topics.members(group);
    for (int probe = 0; !members.isEmpty(); probe++) {
      if (probe == PROBES) {
        throw taken(group, members.iterator().next());
      }
      topics.removeMembers(group);
      long deadline = System.nanoTime() + REJOIN_TIME.toNanos();
      while (System.nanoTime() < deadline) {
        LockSupport.parkNanos(deadline - System.nanoTime());
      }
      members = topics.members(group);
    }
  }

  /** Throws if a later job has taken the lock: at the same moment, or while this one was paused. */
  public void check() throws IOException {
    IOException lost = failure;
    if (lost != null) {
      throw lost;
    }
  }

  private static IOException taken(String group, MemberDescription holder) {
    return new IOException(
        "another job is running on these topics, from %s (it is in the consumer group %s): stop it first, or choose another --to"
            .formatted(holder.host().replaceFirst("^.*/", ""), group));
  }

  private void run() {
    try {
      var consumer = new KafkaConsumer<byte[], byte[]>(settings());
      try {
        consumer.subscribe(List.of(input.name()), new Membership(consumer));
        while (!closed && failure == null) {
          consumer.poll(HEARTBEAT);
          if (rebalanced) {
            yieldToLaterJob();
          }
          commit(consumer);
        }
        commit(consumer);
      } finally {
        consumer.close(CloseOptions.timeout(CALL_TIMEOUT));
      }
    } catch (KafkaException e) {
      failure =
          new IOException("can't stay in the consumer group " + group + ": " + e.getMessage(), e);
    }
  }

  private Properties settings() {
    Properties settings = topics.cluster().consumer();
    settings.put(ConsumerConfig.GROUP_ID_CONFIG, group);
    settings.put(ConsumerConfig.CLIENT_ID_CONFIG, clientId);
    // Under the newer protocol the broker sets the heartbeat, to five seconds.
    settings.put(ConsumerConfig.GROUP_PROTOCOL_CONFIG, "classic");
    settings.put(ConsumerConfig.HEARTBEAT_INTERVAL_MS_CONFIG, Long.toString(HEARTBEAT.toMillis()));
    return settings;
  }

  private void yieldToLaterJob() {
    try {
      topics.members(group).stream()
          .filter(member -> member.clientId().compareTo(clientId) > 0)
          .findAny()
          .ifPresent(later -> failure = taken(group, later));
      rebalanced = false;
    } catch (IOException e) {
      // The broker is away, and is asked again.
    }
  }

  private void commit(KafkaConsumer<?, ?> consumer) {
    Map<Integer, Long> reached = positions.get();
    if (!joined || failure != null || reached.equals(committed)) {
      return;
    }
    Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
    reached.forEach(
        (partition, offset) ->
            offsets.put(
                new TopicPartition(input.name(), partition), new OffsetAndMetadata(offset)));
    try {
      consumer.commitSync(offsets, CALL_TIMEOUT);
      committed = reached;
    } catch (KafkaException e) {
      // The offsets only show the lag, and the next round sends them again.
    }
  }

  /** Leaves the group, so that the next job need not wait. */
  @Override
  public void close() {
    closed = true;
    try {
      thread.join(CALL_TIMEOUT.multipliedBy(3).toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Fetches none of the partitions that the group gives it. */
  private final class Membership implements ConsumerRebalanceListener {
    private final KafkaConsumer<?, ?> consumer;

    Membership(KafkaConsumer<?, ?> consumer) {
      this.consumer = consumer;
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
      consumer.pause(partitions);
      joined = true;
      rebalanced = true;
    }

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
      joined = false;
    }
  }
}
