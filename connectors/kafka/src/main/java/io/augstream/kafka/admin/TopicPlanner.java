package io.augstream.kafka.admin;

import static org.apache.kafka.common.config.TopicConfig.MAX_MESSAGE_BYTES_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.MESSAGE_TIMESTAMP_AFTER_MAX_MS_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.MESSAGE_TIMESTAMP_TYPE_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.SEGMENT_BYTES_CONFIG;

import io.augstream.sample.Limits;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.NewTopic;

/**
 * Chooses a new topic's replicas and settings: all that we want of them that its broker allows.
 * Managed brokers forbid some settings and cap others, and Kafka has no call that lists their
 * rules, so each is put to the broker as a creation that is only validated.
 */
final class TopicPlanner {
  private static final int REPLICAS = 3;

  /** Of three replicas, so that one may be away, and no record is acknowledged by one alone. */
  private static final int IN_SYNC_REPLICAS = 2;

  /** What the topics made here allow beyond a record's value, for its key, headers and framing. */
  private static final int ENVELOPE_BYTES = 1 << 20;

  /** Kafka deletes whole segments, and never the one that it is filling; its own are 1 GiB. */
  static final int SEGMENT_BYTES = 128 << 20;

  private final Topics topics;
  private final String name;
  private final int partitions;

  /** Empty for the broker's default. */
  private Optional<Short> replicas = Optional.empty();

  private Map<String, String> accepted = Map.of();

  TopicPlanner(Topics topics, String name, int partitions) {
    this.topics = topics;
    this.name = name;
    this.partitions = partitions;
  }

  NewTopic plan(Limits limits, Map<String, String> retention) throws IOException {
    long maxBytes = Math.min((long) limits.recordBytes() + ENVELOPE_BYTES, Integer.MAX_VALUE);
    Map<String, String> wanted = new HashMap<>(retention);
    wanted.put(MAX_MESSAGE_BYTES_CONFIG, Long.toString(maxBytes));
    // A broker refuses a record that is larger than a segment.
    wanted.put(SEGMENT_BYTES_CONFIG, Long.toString(Math.max(SEGMENT_BYTES, maxBytes)));
    wanted.put(MESSAGE_TIMESTAMP_TYPE_CONFIG, "CreateTime");
    wanted.put(MESSAGE_TIMESTAMP_AFTER_MAX_MS_CONFIG, Long.toString(Long.MAX_VALUE));

    Optional<Topics.Preview> start = chooseReplicas(wanted);
    if (start.isEmpty()) {
      start = chooseReplicas(Map.of());
    }
    if (start.isEmpty()) {
      // The creation itself gives the user the broker's reason.
      return new NewTopic(name, Optional.of(partitions), Optional.empty()).configs(wanted);
    }
    Topics.Preview base = start.get();
    if (base.replicas() >= REPLICAS
        && number(base, MIN_IN_SYNC_REPLICAS_CONFIG) < IN_SYNC_REPLICAS) {
      wanted.put(MIN_IN_SYNC_REPLICAS_CONFIG, Integer.toString(IN_SYNC_REPLICAS));
    }
    for (var setting : wanted.entrySet()) {
      if (!accepted.containsKey(setting.getKey())) {
        add(setting.getKey(), setting.getValue());
      }
    }
    // Caps are powers of two, or lie a little above one.
    long least = Math.max(ENVELOPE_BYTES, number(base, MAX_MESSAGE_BYTES_CONFIG));
    for (long bytes = Long.highestOneBit(maxBytes);
        bytes > least && !accepted.containsKey(MAX_MESSAGE_BYTES_CONFIG);
        bytes /= 2) {
      add(MAX_MESSAGE_BYTES_CONFIG, Long.toString(bytes));
    }
    return new NewTopic(name, Optional.of(partitions), replicas).configs(accepted);
  }

  /** Takes the broker's default or, if it is more, as many up to three as the broker can place. */
  private Optional<Topics.Preview> chooseReplicas(Map<String, String> settings) throws IOException {
    accepted = settings;
    Optional<Topics.Preview> byDefault = preview(Optional.empty(), settings);
    for (int count = REPLICAS; count > byDefault.map(Topics.Preview::replicas).orElse(1); count--) {
      Optional<Topics.Preview> more = preview(Optional.of((short) count), settings);
      if (more.isPresent()) {
        replicas = Optional.of((short) count);
        return more;
      }
    }
    return byDefault;
  }

  private void add(String key, String value) throws IOException {
    Map<String, String> more = new HashMap<>(accepted);
    more.put(key, value);
    if (preview(replicas, more).isPresent()) {
      accepted = more;
    }
  }

  /** With one partition, since even a validation counts against a quota on new partitions. */
  private Optional<Topics.Preview> preview(Optional<Short> count, Map<String, String> settings)
      throws IOException {
    return topics.preview(new NewTopic(name, Optional.of(1), count).configs(settings));
  }

  private static long number(Topics.Preview topic, String key) {
    return Long.parseLong(topic.settings().getOrDefault(key, "0"));
  }
}
