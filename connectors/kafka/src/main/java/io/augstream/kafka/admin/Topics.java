package io.augstream.kafka.admin;

import io.augstream.kafka.Topic;
import io.augstream.kafka.config.ClientSettings;
import io.augstream.sample.Limits;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.commons.lang3.function.FailableBooleanSupplier;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.CreateTopicsOptions;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.common.errors.InvalidTopicException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** Finds, creates and measures a cluster's topics. Each failure's message is fit to show a user. */
public final class Topics implements AutoCloseable {
  /** Divides evenly among 1, 2, 3, 4, 6, 8, 12, 16, 24 or 48 workers. */
  public static final int INPUT_PARTITIONS = 48;

  private static final Duration TIMEOUT = Duration.ofSeconds(15);

  private final ClientSettings cluster;
  private final Admin admin;

  private Topics(ClientSettings cluster, Admin admin) {
    this.cluster = cluster;
    this.admin = admin;
  }

  /** Fails within seconds if no broker answers. */
  public static Topics connect(ClientSettings cluster) throws IOException {
    return new Topics(cluster, ConnectionProbe.open(cluster, TIMEOUT));
  }

  public ClientSettings cluster() {
    return cluster;
  }

  public Optional<Topic> find(String name) throws IOException {
    try {
      TopicDescription topic =
          await("describe the topic " + name, admin.describeTopics(List.of(name)).allTopicNames())
              .values()
              .iterator()
              .next();
      return Optional.of(
          Topic.described(
              name, topic.topicId().toString(), topic.partitions().size(), settings(name)));
    } catch (IOException e) {
      if (e.getCause() instanceof UnknownTopicOrPartitionException) {
        return Optional.empty();
      }
      throw e;
    }
  }

  public Topic require(String name) throws IOException {
    return find(name)
        .orElseThrow(
            () -> new IOException("there is no topic " + name + " at " + cluster.bootstrap()));
  }

  /**
   * The topic as it is, or else a new one that takes records up to the limit and keeps them, as far
   * as the broker allows.
   *
   * @param notices is told if the topic had to be created, and of a lower limit
   */
  public Topic ensure(String name, int partitions, Limits limits, Consumer<String> notices)
      throws IOException {
    return ensure(name, partitions, limits, Retention.KEEP_EVERYTHING, notices);
  }

  Topic ensure(
      String name,
      int partitions,
      Limits limits,
      Map<String, String> retention,
      Consumer<String> notices)
      throws IOException {
    Optional<Topic> found = find(name);
    if (found.isPresent()) {
      return found.get();
    }
    boolean created = create(new TopicPlanner(this, name, partitions).plan(limits, retention));
    Topic topic = require(name);
    if (created) {
      notices.accept(
          "created the topic "
              + name
              + (topic.maxMessageBytes() < limits.recordBytes()
                  ? ", for records of up to %s bytes: the broker allows no more"
                      .formatted(topic.maxMessageBytes())
                  : ""));
    }
    return topic;
  }

  /** Creates a topic and waits until it can be used. False if there was one already. */
  public boolean create(String name, int partitions, Map<String, String> settings)
      throws IOException {
    return create(new NewTopic(name, Optional.of(partitions), Optional.empty()).configs(settings));
  }

  private boolean create(NewTopic topic) throws IOException {
    String name = topic.name();
    boolean created = true;
    try {
      await("create the topic " + name, admin.createTopics(List.of(topic)).all());
    } catch (IOException e) {
      if (!(e.getCause() instanceof TopicExistsException)) {
        throw e;
      }
      created = false;
    }
    awaitBrokers(() -> find(name).isPresent());
    ends(require(name));
    return created;
  }

  /** What a topic would be, with its broker's defaults. */
  record Preview(int replicas, Map<String, String> settings) {}

  /** Creates nothing. Empty if the broker would refuse, for any reason. */
  Optional<Preview> preview(NewTopic topic) throws IOException {
    String action = "create the topic " + topic.name();
    var trial = admin.createTopics(List.of(topic), new CreateTopicsOptions().validateOnly(true));
    try {
      return Optional.of(
          new Preview(
              await(action, trial.replicationFactor(topic.name())),
              values(await(action, trial.config(topic.name())))));
    } catch (IOException e) {
      if (e.getCause() instanceof ApiException refusal
          && !(refusal instanceof RetriableException)) {
        return Optional.empty();
      }
      throw e;
    }
  }

  /** A topic's settings, its broker's defaults included. */
  public Map<String, String> settings(String name) throws IOException {
    var resource = new ConfigResource(ConfigResource.Type.TOPIC, name);
    var described = admin.describeConfigs(List.of(resource)).all();
    return values(await("describe the topic " + name, described).values().iterator().next());
  }

  private static Map<String, String> values(Config config) {
    return config.entries().stream()
        .filter(entry -> entry.value() != null)
        .collect(Collectors.toMap(ConfigEntry::name, ConfigEntry::value));
  }

  /** Changes these settings, leaves the others, and waits until a broker has heard of it. */
  public void alter(Topic topic, Map<String, String> settings) throws IOException {
    var resource = new ConfigResource(ConfigResource.Type.TOPIC, topic.name());
    Map<String, String> now = settings(topic.name());
    List<AlterConfigOp> changes =
        settings.entrySet().stream()
            // A broker may refuse any mention of a setting that is fixed once a topic exists.
            .filter(each -> !each.getValue().equals(now.get(each.getKey())))
            .map(each -> new ConfigEntry(each.getKey(), each.getValue()))
            .map(entry -> new AlterConfigOp(entry, AlterConfigOp.OpType.SET))
            .toList();
    await(
        "change the topic " + topic.name(),
        admin.incrementalAlterConfigs(Map.of(resource, changes)).all());
    awaitBrokers(() -> settings(topic.name()).entrySet().containsAll(settings.entrySet()));
  }

  /** Each partition's first offset. */
  public Map<TopicPartition, Long> starts(Topic topic) throws IOException {
    return offsets(topic, OffsetSpec.earliest(), IsolationLevel.READ_COMMITTED);
  }

  /** Each partition's offset past all that has been committed to it. */
  public Map<TopicPartition, Long> ends(Topic topic) throws IOException {
    return offsets(topic, OffsetSpec.latest(), IsolationLevel.READ_COMMITTED);
  }

  /** The timestamp of the first record of the topic's first partition, if there is one. */
  Optional<Instant> firstTimestamp(Topic topic) throws IOException {
    var first = Map.of(new TopicPartition(topic.name(), 0), OffsetSpec.forTimestamp(0));
    return await("read the offsets of " + topic.name(), admin.listOffsets(first).all())
        .values()
        .stream()
        .filter(record -> record.offset() >= 0)
        .map(record -> Instant.ofEpochMilli(record.timestamp()))
        .findFirst();
  }

  /** The names of the cluster's consumer groups. */
  List<String> groups() throws IOException {
    return await("list the consumer groups", admin.listGroups().valid()).stream()
        .map(GroupListing::groupId)
        .toList();
  }

  public Collection<MemberDescription> members(String group) throws IOException {
    try {
      var described = admin.describeConsumerGroups(List.of(group)).all();
      return await("describe the group " + group, described).values().iterator().next().members();
    } catch (IOException e) {
      if (e.getCause() instanceof GroupIdNotFoundException) {
        return List.of();
      }
      throw e;
    }
  }

  public void removeMembers(String group) throws IOException {
    var all = new RemoveMembersFromConsumerGroupOptions();
    try {
      await("empty the group " + group, admin.removeMembersFromConsumerGroup(group, all).all());
    } catch (IOException e) {
      // It fails for a member that has just left by itself.
      if (!members(group).isEmpty()) {
        throw e;
      }
    }
  }

  /** The offsets that a consumer group has committed, for the partitions that it has any for. */
  public Map<TopicPartition, Long> committed(String group) throws IOException {
    var asked = admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata();
    return await("read the offsets of the group " + group, asked).entrySet().stream()
        .filter(at -> at.getValue() != null)
        .collect(Collectors.toMap(Map.Entry::getKey, at -> at.getValue().offset()));
  }

  /** Whether an open transaction hides records from those who read only committed ones. */
  public boolean isHeldUp(Topic topic) throws IOException {
    var written = offsets(topic, OffsetSpec.latest(), IsolationLevel.READ_UNCOMMITTED);
    return ends(topic).entrySet().stream()
        .anyMatch(end -> end.getValue() < written.getOrDefault(end.getKey(), 0L));
  }

  /** Deletes each partition's records before its offset. */
  public void deleteBefore(Map<TopicPartition, Long> offsets) throws IOException {
    Map<TopicPartition, RecordsToDelete> cuts = new HashMap<>();
    offsets.forEach((partition, at) -> cuts.put(partition, RecordsToDelete.beforeOffset(at)));
    await("delete records", admin.deleteRecords(cuts).all());
  }

  private Map<TopicPartition, Long> offsets(Topic topic, OffsetSpec spec, IsolationLevel isolation)
      throws IOException {
    Map<TopicPartition, OffsetSpec> specs = new HashMap<>();
    topic.topicPartitions().forEach(partition -> specs.put(partition, spec));
    var options = new ListOffsetsOptions(isolation);
    Map<TopicPartition, Long> offsets = new HashMap<>();
    await("read the offsets of " + topic.name(), admin.listOffsets(specs, options).all())
        .forEach((partition, info) -> offsets.put(partition, info.offset()));
    return offsets;
  }

  /** The controller answers before the brokers have heard of a change. */
  private static void awaitBrokers(FailableBooleanSupplier<IOException> heard) throws IOException {
    long deadline = System.nanoTime() + TIMEOUT.toNanos();
    while (!heard.getAsBoolean() && System.nanoTime() < deadline) {
      LockSupport.parkNanos(20_000_000);
    }
  }

  private <T> T await(String action, KafkaFuture<T> result) throws IOException {
    try {
      return result.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    } catch (ExecutionException e) {
      Throwable cause = Objects.requireNonNull(e.getCause());
      if (cause instanceof TimeoutException) {
        throw new IOException(ConnectionProbe.absent(cluster), cause);
      }
      String reason =
          cause instanceof InvalidTopicException
              ? "a name is up to 249 letters, digits, dots, dashes and underscores, and may not"
                  + " differ from another only in dots and underscores"
              : cause.getMessage();
      throw new IOException("can't " + action + ": " + reason, cause);
    }
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
  }
}
