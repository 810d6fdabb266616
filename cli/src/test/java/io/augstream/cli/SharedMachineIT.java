package io.augstream.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.provider.FileConfigProvider;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.common.errors.SaslAuthenticationException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** What a running service opens to the machine's other users, and what a killed one leaves. */
@Timeout(240)
@Tag("slow")
@EnabledOnOs(OS.LINUX)
class SharedMachineIT extends FileCommandFixture {
  private static final String READY = "Kafka is ready at 127.0.0.1:(\\d+);";

  @Test
  void serviceHasThreeGuardedPortsAndWhatItsKillLeavesIsCleared() throws Exception {
    List<Path> left;
    try (var run =
        RunningCommand.start(
            at("log"), false, "run", "cifar", "--with-broker", "--bootstrap", "127.0.0.1:0")) {
      int kafka = Integer.parseInt(run.await(READY));
      int metrics = Integer.parseInt(run.await("127.0.0.1:(\\d+)/metrics"));
      String bootstrap = "127.0.0.1:" + kafka;
      // An answer shows that Flink is up.
      succeed("ingest", photos(1), "--topic", "images", "--bootstrap", bootstrap);
      while (!run("dump", "images.out", at("out"), "--bootstrap", bootstrap)
          .out()
          .contains("wrote 1 ")) {
        assertThat(run.process().isAlive()).as(run.output()).isTrue();
        Thread.sleep(200);
      }

      Set<Integer> ports = listeningPorts(run.process().pid());
      assertThat(ports).hasSize(3).contains(kafka, metrics);
      ports.removeAll(Set.of(kafka, metrics));
      assertControllerNeedsAPassword(ports.iterator().next());
      assertBrokerSettingsAreFixed(bootstrap);

      left = temporaryFolders();
      assertThat(left).hasSize(2);
      for (Path folder : left) {
        assertThat(Files.getPosixFilePermissions(folder))
            .isEqualTo(PosixFilePermissions.fromString("rwx------"));
      }
      startAndStopABroker();
      assertThat(temporaryFolders()).isEqualTo(left);
    }

    assertThat(temporaryFolders()).isEqualTo(left);
    startAndStopABroker();
    try (var rest = Files.list(root)) {
      assertThat(rest.map(path -> path.getFileName().toString()))
          .containsExactlyInAnyOrder("log", "broker.log", "in", "out", "settings");
    }
  }

  private static void assertControllerNeedsAPassword(int port) {
    Map<String, Object> guess =
        Map.of(
            "bootstrap.controllers", "127.0.0.1:" + port,
            "security.protocol", "SASL_PLAINTEXT",
            "sasl.mechanism", "PLAIN",
            "sasl.jaas.config",
                "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"node\" password=\"wrong\";");
    try (Admin admin = Admin.create(guess)) {
      assertThatThrownBy(() -> admin.describeCluster().clusterId().get())
          .hasCauseInstanceOf(SaslAuthenticationException.class);
    }
  }

  private void assertBrokerSettingsAreFixed(String bootstrap) throws IOException {
    Path file = file("settings", "threads=not for clients");
    try (Admin admin = Admin.create(Map.of("bootstrap.servers", bootstrap))) {
      assertThatThrownBy(() -> alterBroker(admin, Map.of("log.cleaner.threads", "2")))
          .hasCauseInstanceOf(PolicyViolationException.class);
      Map<String, String> fromAFile =
          Map.of(
              "config.providers",
              "file",
              "config.providers.file.class",
              FileConfigProvider.class.getName(),
              "log.cleaner.threads",
              "${file:" + file + ":threads}");
      assertThatThrownBy(() -> alterBroker(admin, fromAFile))
          .hasMessageContaining("Could not load config provider")
          .hasMessageNotContaining("not for clients");
    }
  }

  private static void alterBroker(Admin admin, Map<String, String> settings) throws Exception {
    List<AlterConfigOp> changes =
        settings.entrySet().stream()
            .map(each -> new ConfigEntry(each.getKey(), each.getValue()))
            .map(entry -> new AlterConfigOp(entry, AlterConfigOp.OpType.SET))
            .toList();
    var broker = new ConfigResource(ConfigResource.Type.BROKER, "1");
    admin.incrementalAlterConfigs(Map.of(broker, changes)).all().get();
  }

  private void startAndStopABroker() throws IOException, InterruptedException {
    try (var broker = RunningCommand.start(at("broker.log"), false, "broker", "--port", 0)) {
      broker.await(READY);
      assertThat(broker.stop()).isZero();
    }
  }

  private List<Path> temporaryFolders() throws IOException {
    try (var all = Files.list(root)) {
      return all.filter(path -> path.getFileName().toString().startsWith("augstream-"))
          .sorted()
          .toList();
    }
  }

  /** From the process's descriptors and the kernel's tables. Each must be on loopback. */
  private static Set<Integer> listeningPorts(long pid) throws IOException {
    Path process = Path.of("/proc", Long.toString(pid));
    Set<String> sockets = new HashSet<>();
    try (var descriptors = Files.newDirectoryStream(process.resolve("fd"))) {
      for (Path descriptor : descriptors) {
        try {
          sockets.add(Files.readSymbolicLink(descriptor).toString());
        } catch (NoSuchFileException closed) {
          // It was not a listener, which stays open.
        }
      }
    }
    Set<Integer> ports = new HashSet<>();
    for (String table : List.of("net/tcp", "net/tcp6")) {
      Path file = process.resolve(table);
      for (String line : Files.exists(file) ? Files.readAllLines(file) : List.<String>of()) {
        String[] fields = line.strip().split(" +", -1);
        if (fields[3].equals("0A") && sockets.contains("socket:[" + fields[9] + "]")) {
          assertThat(fields[1]).contains("0100007F:");
          ports.add(Integer.parseInt(fields[1].substring(fields[1].indexOf(':') + 1), 16));
        }
      }
    }
    return ports;
  }
}
