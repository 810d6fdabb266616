package io.augstream.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.benchmarks.bench.Result;
import io.augstream.cli.console.ExitStatus;
import io.augstream.kafka.admin.Topics;
import io.augstream.kafka.config.ClientSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.server.policy.AlterConfigPolicy;
import org.apache.kafka.server.policy.CreateTopicPolicy;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The topics that the commands create on three brokers, some of whose names have rules. */
@Timeout(180)
@Tag("slow")
class ManagedBrokersIT extends FileCommandFixture {
  private static final int CAP = 8 << 20;

  @TempDir static Path data;
  private static KafkaCluster kafka;
  private static Topics topics;
  private static Admin admin;

  /** For topics whose names begin "serverless", the rules that AWS gives for MSK Serverless. */
  public static final class Rules implements CreateTopicPolicy, AlterConfigPolicy {
    private static final Set<String> EDITABLE =
        Set.of(
            "cleanup.policy",
            "compression.type",
            "max.message.bytes",
            "message.timestamp.type",
            "retention.bytes",
            "retention.ms");

    @Override
    public void validate(CreateTopicPolicy.RequestMetadata request) {
      if (request.topic().startsWith("serverless")) {
        check(request.configs());
      }
      require(!request.topic().startsWith("forbidden"), "ask the platform team");
      if (request.topic().startsWith("brief")) {
        require(request.replicationFactor() == 3, "the replication factor must be 3");
        require(!"-1".equals(request.configs().get("retention.ms")), "a week at most");
      }
    }

    @Override
    public void validate(AlterConfigPolicy.RequestMetadata request) {
      if (request.resource().name().startsWith("serverless")) {
        check(request.configs());
        require(!request.configs().containsKey("cleanup.policy"), "cleanup.policy is fixed");
      }
    }

    private static void check(Map<String, String> settings) {
      require(EDITABLE.containsAll(settings.keySet()), "not editable: " + settings.keySet());
      require(Long.parseLong(settings.getOrDefault("max.message.bytes", "0")) <= CAP, "too large");
    }

    private static void require(boolean met, String rule) {
      if (!met) {
        throw new PolicyViolationException(rule);
      }
    }

    @Override
    public void configure(Map<String, ?> settings) {}

    @Override
    public void close() {}
  }

  @BeforeAll
  static void start() throws Exception {
    String rules = Rules.class.getName();
    kafka =
        new KafkaCluster(
            3,
            data,
            Map.of(
                "create.topic.policy.class.name", rules, "alter.config.policy.class.name", rules));
    topics = Topics.connect(new ClientSettings(kafka.bootstrap()));
    admin = kafka.admin();
  }

  @AfterAll
  static void stop() {
    admin.close();
    topics.close();
    kafka.close();
  }

  @Test
  void everyTopicIsReplicatedAndOnlyAuditsExpire() throws Exception {
    ingestAndRun("plain");

    for (String name : List.of("plain", "plain.out", "plain.out.rejected", "plain.out.audit")) {
      assertThat(replicas(name)).as(name).containsOnly(3);
      assertThat(topics.settings(name))
          .containsEntry("min.insync.replicas", "2")
          .containsEntry("retention.ms", name.endsWith("audit") ? "604800000" : "-1");
    }
  }

  @Test
  void brokersStricterDefaultStays() throws Exception {
    setDefaultInSyncReplicas("3");
    try {
      remote("ingest", photos(1), "--topic", "strict", "--partitions", 1);

      assertThat(replicas("strict")).containsOnly(3);
      assertThat(topics.settings("strict")).containsEntry("min.insync.replicas", "3");
    } finally {
      setDefaultInSyncReplicas("1");
    }
  }

  @Test
  void commandsWorkWithinAServerlessBrokersLimits() throws Exception {
    assertThat(ingestAndRun("serverless")).contains("for records of up to 8388608 bytes");

    for (String name : List.of("serverless", "serverless.out")) {
      assertThat(topics.require(name).maxMessageBytes()).isEqualTo(CAP);
      assertThat(topics.require(name).expires()).isFalse();
    }
    assertThat(topics.require("serverless.out.audit").expires()).isTrue();
  }

  @Test
  void ingestTakesOverALoadersTopicOnAServerlessBroker() throws Exception {
    String name = "serverless-requests";
    topics.create(name, 2, Map.of("retention.ms", "600000", "retention.bytes", "268435456"));

    Result ingest = remote("ingest", photos(1), "--topic", name);

    assertThat(ingest.err()).contains("keeps its records from now on");
    assertThat(ingest.status()).isZero();
  }

  @Test
  void brokerThatKeepsNothingForEverIsUsedAndTheUserTold() throws Exception {
    Result ingest = remote("ingest", photos(1), "--topic", "brief", "--partitions", 1);

    assertThat(ingest.status()).as(ingest.err()).isZero();
    assertThat(ingest.err()).contains("deletes old records");
    assertThat(topics.require("brief").maxMessageBytes()).isEqualTo(65 << 20);
  }

  @Test
  void refusalThatNoSettingMendsGivesTheBrokersReason() throws Exception {
    Result ingest = remote("ingest", photos(1), "--topic", "forbidden");

    assertThat(ingest.status()).isEqualTo(ExitStatus.FAILED);
    assertThat(ingest.err()).contains("can't create the topic forbidden: ask the platform team");
  }

  /** Returns what both commands said on the way. */
  private String ingestAndRun(String name) throws IOException {
    Result ingest = remote("ingest", photos(3), "--topic", name, "--partitions", 2);
    Result run = remote("run", "cifar", "--from", name, "--until-end");
    assertThat(run.out()).as(ingest.err() + run.err()).contains("wrote 3 images");
    return ingest.err() + run.err();
  }

  private static List<Integer> replicas(String name) throws Exception {
    return admin.describeTopics(List.of(name)).allTopicNames().get().get(name).partitions().stream()
        .map(partition -> partition.replicas().size())
        .toList();
  }

  private static void setDefaultInSyncReplicas(String count) throws Exception {
    var change =
        new AlterConfigOp(new ConfigEntry("min.insync.replicas", count), AlterConfigOp.OpType.SET);
    var everyBroker = new ConfigResource(ConfigResource.Type.BROKER, "");
    admin.incrementalAlterConfigs(Map.of(everyBroker, List.of(change))).all().get();
  }

  private static Result remote(Object... arguments) {
    return run(
        Stream.concat(Stream.of(arguments), Stream.of("--bootstrap", kafka.bootstrap())).toArray());
  }
}
