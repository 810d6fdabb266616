package io.augstream.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.benchmarks.bench.Result;
import io.augstream.cli.console.ExitStatus;
import io.augstream.kafka.admin.Topics;
import io.augstream.kafka.config.ClientSettings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** One job at a time on a pair of topics, on a stock broker that grants only what the docs list. */
@Timeout(240)
@Tag("slow")
@DisabledOnOs(OS.WINDOWS)
class SecondJobIT extends FileCommandFixture {
  private static final String GROUP = "augstream:images:images.out";

  @Test
  void secondRunIsRefusedUntilTheFirstIsKilled() throws Exception {
    Map<String, String> settings =
        Map.of(
            "offsets.topic.replication.factor", "1",
            "authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
            "allow.everyone.if.no.acl.found", "true");
    try (var kafka = new KafkaCluster(1, at("kafka"), settings);
        Topics topics = Topics.connect(new ClientSettings(kafka.bootstrap()));
        Admin admin = kafka.admin()) {
      grantDocumentedPermissions(admin);
      String bootstrap = "--bootstrap=" + kafka.bootstrap();
      succeed("ingest", photos(2), "--topic", "images", "--partitions", 1, bootstrap);

      try (var first = RunningCommand.start(at("log"), false, "run", "cifar", bootstrap)) {
        awaitCommitted(topics, first, 1);

        Result second = run("run", "imagenet-eval", "--until-end", "--state", at("s"), bootstrap);

        assertThat(second.status()).isEqualTo(ExitStatus.FAILED);
        assertThat(second.err().lines())
            .singleElement()
            .asString()
            .contains("another job is running on these topics", GROUP);
        succeed("ingest", at("in"), "--topic", "images", bootstrap);
        awaitCommitted(topics, first, 2);
        assertThat(records(topics)).isEqualTo(4);
      }

      // The killed job is still a member.
      assertThat(admin.describeConsumerGroups(List.of(GROUP)).all().get().get(GROUP).members())
          .hasSize(1);
      assertThat(succeed("run", "cifar", "--until-end", bootstrap)).contains("wrote 4 images");
    }
  }

  private static void awaitCommitted(Topics topics, RunningCommand job, long offset)
      throws IOException, InterruptedException {
    while (!topics.committed(GROUP).containsValue(offset)) {
      assertThat(job.process().isAlive()).as(job.output()).isTrue();
      Thread.sleep(100);
    }
  }

  private static long records(Topics topics) throws IOException {
    return topics.ends(topics.require("images.out")).values().stream().mapToLong(n -> n).sum();
  }

  /** Any ACL for a resource shuts out whoever it does not name. */
  private static void grantDocumentedPermissions(Admin admin) throws Exception {
    List<AclBinding> acls = new ArrayList<>();
    for (var type :
        List.of(ResourceType.GROUP, ResourceType.TOPIC, ResourceType.TRANSACTIONAL_ID)) {
      acls.add(allow("User:nobody", AclOperation.DESCRIBE, type, "*"));
    }
    acls.add(allow("User:*", AclOperation.READ, ResourceType.GROUP, GROUP));
    acls.add(allow("User:*", AclOperation.READ, ResourceType.TOPIC, "images"));
    for (String end : List.of("", ".out", ".out.rejected", ".out.audit")) {
      Stream.of(AclOperation.CREATE, AclOperation.WRITE, AclOperation.DESCRIBE_CONFIGS)
          .forEach(action -> acls.add(allow("User:*", action, ResourceType.TOPIC, "images" + end)));
    }
    admin.createAcls(acls).all().get();
  }

  private static AclBinding allow(String who, AclOperation action, ResourceType type, String name) {
    return new AclBinding(
        new ResourcePattern(type, name, PatternType.LITERAL),
        new AccessControlEntry(who, "*", action, AclPermissionType.ALLOW));
  }
}
