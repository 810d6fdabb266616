package io.augstream.kafka.admin;

import io.augstream.kafka.Topic;
import io.augstream.sample.Limits;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.common.config.TopicConfig;

/**
 * How long topics keep their records. Those made here keep everything, until a loader finds them
 * empty and gives them limits; whoever then needs everything kept takes the limits off again.
 */
public final class Retention {
  /**
   * Kafka ages a record by its timestamp, and an output has its input's: under any time limit, the
   * outputs of old inputs would be deleted as soon as they were written.
   */
  static final Map<String, String> KEEP_EVERYTHING =
      Map.of(
          TopicConfig.RETENTION_MS_CONFIG, "-1",
          TopicConfig.RETENTION_BYTES_CONFIG, "-1",
          TopicConfig.CLEANUP_POLICY_CONFIG, TopicConfig.CLEANUP_POLICY_DELETE);

  /** A loader's limits, by which its topics are told from an operator's. */
  private static final Duration LOADERS_LIFE = Duration.ofMinutes(10);

  private static final long LOADERS_BYTES = 512 << 20;
  private static final long LOADERS_LEAST_BYTES = 32 << 20;

  /** Reports hold users' images, so they stay only long enough for someone to look into them. */
  private static final Duration AUDIT_LIFE = Duration.ofDays(7);

  /** Without it, each new report would keep the earlier ones of its segment for another week. */
  private static final Duration AUDIT_SEGMENT = Duration.ofDays(1);

  /** A loader that sends nothing for this long is taken to have gone. */
  private static final Duration QUIET = Duration.ofSeconds(3);

  private Retention() {}

  /**
   * Makes an input topic, and the outputs of its jobs, keep everything if it was a loader that
   * limited them. An operator's limits stay.
   *
   * @throws IOException if a loader is using the topic now
   */
  public static void keepInput(Topics topics, Topic input, Consumer<String> notices)
      throws IOException {
    if (!servesLoaders(topics, input)) {
      return;
    }
    List<Topic> limited = new ArrayList<>();
    for (String name : outputsOf(topics, input)) {
      Optional<Topic> output = topics.find(name);
      if (output.isPresent() && servesLoaders(topics, output.get())) {
        limited.add(output.get());
      }
    }
    // Last, so that a failure on the way leaves the mark for the next try.
    limited.add(input);
    checkQuiet(topics, input);
    for (Topic topic : limited) {
      topics.alter(topic, KEEP_EVERYTHING);
      notices.accept(
          "the topic " + topic.name() + " served loaders, and keeps its records from now on");
    }
  }

  /** A job's group is {@code augstream:FROM:TO}, and a loader's default is {@code FROM.out}. */
  private static Set<String> outputsOf(Topics topics, Topic input) throws IOException {
    String prefix = "augstream:" + input.name() + ":";
    return Stream.concat(
            Stream.of(input.name() + ".out"),
            topics.groups().stream()
                .filter(
                    group -> group.startsWith(prefix) && group.indexOf(':', prefix.length()) < 0)
                .map(group -> group.substring(prefix.length())))
        .collect(Collectors.toSet());
  }

  private static void checkQuiet(Topics topics, Topic topic) throws IOException {
    var before = topics.ends(topic);
    LockSupport.parkNanos(QUIET.toNanos());
    if (!before.equals(topics.ends(topic))) {
      throw new IOException(
          "a loader is using the topic %s, which therefore deletes old records: choose another topic"
              .formatted(topic.name()));
    }
  }

  /**
   * The topic of audit reports, which expires. One that was created to keep everything, like an
   * output, is given a limit. It is known by settings that only augstream makes together, and once
   * limited it has a {@code segment.ms} of a day, so that an operator's later choice stays.
   */
  public static Topic ensureAudits(
      Topics topics, String name, Limits limits, Consumer<String> notices) throws IOException {
    Topic topic = topics.ensure(name, 1, limits, auditSettings(AUDIT_LIFE), notices);
    Map<String, String> settings = topics.settings(name);
    if (topic.expires()
        || topic.newestMillis() != Long.MAX_VALUE
        || !Integer.toString(Math.max(TopicPlanner.SEGMENT_BYTES, topic.maxMessageBytes()))
            .equals(settings.get(TopicConfig.SEGMENT_BYTES_CONFIG))
        || Long.toString(AUDIT_SEGMENT.toMillis())
            .equals(settings.get(TopicConfig.SEGMENT_MS_CONFIG))) {
      return topic;
    }
    // Its reports bear their inputs' timestamps, and each must still get its week. Kafka deletes
    // from the front, so the first decides.
    Instant now = Instant.now();
    Instant first = topics.firstTimestamp(topic).filter(now::isAfter).orElse(now);
    Duration life = AUDIT_LIFE.plus(Duration.between(first, now));
    try {
      topics.alter(topic, auditSettings(life));
      notices.accept(
          "the topic %s holds users' images, and keeps them for %s days from now on"
              .formatted(name, life.toDays()));
    } catch (IOException e) {
      notices.accept(
          "note: the topic %s keeps users' images for ever, until you set its retention.ms (%s)"
              .formatted(name, e.getMessage()));
    }
    return topics.require(name);
  }

  private static Map<String, String> auditSettings(Duration life) {
    return Map.of(
        TopicConfig.RETENTION_MS_CONFIG, Long.toString(life.toMillis()),
        TopicConfig.SEGMENT_MS_CONFIG, Long.toString(AUDIT_SEGMENT.toMillis()),
        TopicConfig.CLEANUP_POLICY_CONFIG, TopicConfig.CLEANUP_POLICY_DELETE);
  }

  /** Whether the topic has a loader's limits. A loader sends again whatever they delete unread. */
  public static boolean servesLoaders(Topics topics, Topic topic) throws IOException {
    return isMarked(topic, topics.settings(topic.name()));
  }

  /** Tells the user if the topic deletes records that nobody has read. */
  public static void warnOfExpiry(Topics topics, Topic topic, Consumer<String> notices)
      throws IOException {
    Map<String, String> settings = topics.settings(topic.name());
    if (Topic.deletes(settings)) {
      notices.accept(
          "note: the topic %s deletes old records, read or not%s"
              .formatted(
                  topic.name(),
                  isMarked(topic, settings)
                      ? ", as suits the loaders that use it"
                      : "; retention.ms=-1, retention.bytes=-1 and cleanup.policy=delete keep them"));
    }
  }

  /** Managed brokers forbid the delay, which leaves the size to go by. */
  private static boolean isMarked(Topic topic, Map<String, String> settings) {
    BiPredicate<String, Long> has = (key, value) -> value.toString().equals(settings.get(key));
    long requests = Math.max(LOADERS_LEAST_BYTES, LOADERS_BYTES / topic.partitions());
    return has.test(TopicConfig.RETENTION_MS_CONFIG, LOADERS_LIFE.toMillis())
        && (has.test(TopicConfig.FILE_DELETE_DELAY_MS_CONFIG, 0L)
            || has.test(TopicConfig.RETENTION_BYTES_CONFIG, LOADERS_BYTES)
            || has.test(TopicConfig.RETENTION_BYTES_CONFIG, requests));
  }
}
