package io.augstream.kafka.broker;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.augstream.folder.PrivateFolder;
import io.augstream.kafka.config.ClientSettings;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.security.plain.PlainLoginModule;
import org.apache.kafka.common.utils.Exit;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.MetadataVersion;

/** A real single-node Kafka in this process, in KRaft mode, listening on loopback alone. */
public final class EmbeddedBroker implements AutoCloseable {
  static final String HOST = "127.0.0.1";
  private static final int NODE = 1;

  private final KafkaRaftServer server;
  private final int port;

  private EmbeddedBroker(KafkaRaftServer server, int port) {
    this.server = server;
    this.port = port;
  }

  /**
   * Returns once the broker serves.
   *
   * @param port 0 for any free one
   * @param data gains a private folder {@code kafka}, whose topics a later broker serves again
   */
  public static EmbeddedBroker start(int port, Path data) throws IOException {
    return start(port, data, plaintext(), List.of());
  }

  /**
   * Starts a broker that needs SCRAM over TLS, with a new certificate and password.
   *
   * @param data a folder that is empty, and private
   * @param clientFile gets the properties that a client needs
   */
  public static EmbeddedBroker startSecure(int port, Path data, Path clientFile)
      throws IOException {
    var credentials = BrokerCredentials.create(data);
    EmbeddedBroker broker =
        start(port, data, credentials.brokerSettings(), List.of(credentials.scramArgument()));
    try {
      credentials.writeClientFile(clientFile, broker.cluster().bootstrap());
      return broker;
    } catch (IOException e) {
      broker.close();
      throw e;
    }
  }

  private static EmbeddedBroker start(
      int port, Path data, Map<String, String> more, List<String> users) throws IOException {
    int clientPort;
    int controllerPort;
    try (ServerSocket client = bind(port);
        ServerSocket controller = bind(0)) {
      clientPort = client.getLocalPort();
      controllerPort = controller.getLocalPort();
    }
    Path logs = PrivateFolder.create(data.resolve("kafka")).toAbsolutePath();
    if (logs.toString().contains(",")) {
      throw new IOException("Kafka can't keep its data in " + data + ": the path has a comma");
    }
    try {
      if (!Files.exists(logs.resolve("meta.properties"))) {
        format(logs, users);
      }
      Map<String, String> settings = new HashMap<>(settings(clientPort, controllerPort, logs));
      settings.putAll(more);
      return new EmbeddedBroker(
          BrokerConfigGuard.withoutConfigProviders(() -> serve(settings)), clientPort);
    } catch (Exception e) {
      throw new IOException("can't start Kafka in " + data + ": " + e.getMessage(), e);
    }
  }

  private static KafkaRaftServer serve(Map<String, String> settings) {
    var server = new KafkaRaftServer(new KafkaConfig(settings, false), Time.SYSTEM);
    try {
      server.startup();
      return server;
    } catch (Exception e) { // Scala throws checked ones too
      server.shutdown();
      throw e;
    }
  }

  /**
   * Clients need no login. The controller, through which any setting could be changed, needs a
   * password that never leaves this process.
   */
  private static Map<String, String> plaintext() {
    return Map.of(
        "listener.security.protocol.map", "CLIENT:PLAINTEXT,CONTROLLER:SASL_PLAINTEXT",
        "sasl.mechanism.controller.protocol", "PLAIN",
        "listener.name.controller.sasl.enabled.mechanisms", "PLAIN",
        "listener.name.controller.plain.sasl.jaas.config",
            "%s required username=\"node\" password=\"%2$s\" user_node=\"%2$s\";"
                .formatted(PlainLoginModule.class.getName(), BrokerCredentials.secret()));
  }

  /** Kafka ends the whole process on an error such as a full disk, and runs no shutdown hook. */
  public static void beforeFatalExit(Closeable lastRites) {
    Exit.Procedure announced =
        (status, message) -> {
          try {
            lastRites.close();
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          } finally {
            Runtime.getRuntime().halt(status);
          }
        };
    Exit.setHaltProcedure(announced);
    Exit.setExitProcedure(announced);
  }

  public ClientSettings cluster() {
    return new ClientSettings(HOST + ":" + port);
  }

  public int port() {
    return port;
  }

  @Override
  public void close() {
    server.shutdown();
    server.awaitShutdown();
  }

  private static ServerSocket bind(int port) throws IOException {
    try {
      return new ServerSocket(port, 1, InetAddress.getAllByName(HOST)[0]);
    } catch (BindException e) {
      throw new IOException(
          "can't listen on %s:%s: %s (is a broker there already, or another job with --with-broker? if not, choose another --port or --bootstrap)"
              .formatted(HOST, port, e.getMessage()),
          e);
    }
  }

  private static void format(Path logs, List<String> users) throws Exception {
    new Formatter()
        .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8))
        .setScramArguments(users)
        .setNodeId(NODE)
        .setClusterId(Uuid.randomUuid().toString())
        .setReleaseVersion(MetadataVersion.LATEST_PRODUCTION)
        .setControllerListenerName("CONTROLLER")
        .setMetadataLogDirectory(logs.toString())
        .addDirectory(logs.toString())
        .run();
  }

  private static Map<String, String> settings(int clientPort, int controllerPort, Path logs) {
    String client = "CLIENT://" + HOST + ":" + clientPort;
    String controller = HOST + ":" + controllerPort;
    String threads =
        Integer.toString(Math.max(2, Math.min(8, Runtime.getRuntime().availableProcessors() / 2)));
    return Map.ofEntries(
        Map.entry("process.roles", "broker,controller"),
        Map.entry("node.id", Integer.toString(NODE)),
        Map.entry("log.dirs", logs.toString()),
        Map.entry("listeners", client + ",CONTROLLER://" + controller),
        Map.entry("advertised.listeners", client),
        Map.entry("alter.config.policy.class.name", BrokerConfigGuard.class.getName()),
        Map.entry("inter.broker.listener.name", "CLIENT"),
        Map.entry("controller.listener.names", "CONTROLLER"),
        Map.entry("controller.quorum.voters", NODE + "@" + controller),
        Map.entry("offsets.topic.replication.factor", "1"),
        Map.entry("offsets.topic.num.partitions", "1"),
        Map.entry("transaction.state.log.replication.factor", "1"),
        Map.entry("transaction.state.log.min.isr", "1"),
        Map.entry("transaction.state.log.num.partitions", "1"),
        Map.entry("share.coordinator.state.topic.replication.factor", "1"),
        Map.entry("share.coordinator.state.topic.min.isr", "1"),
        Map.entry("group.initial.rebalance.delay.ms", "0"),
        // Also for topics that a client creates by writing to them.
        Map.entry("log.retention.ms", "-1"),
        // At hundreds of MB a second, Kafka's five minutes and one more would fill a disk.
        Map.entry("log.retention.check.interval.ms", "1000"),
        Map.entry("log.initial.task.delay.ms", "0"),
        Map.entry("log.segment.delete.delay.ms", "0"),
        // Kafka's own is 100 MiB. A TLS greeting reads as a length of 352 MiB, and is refused.
        Map.entry("socket.request.max.bytes", Integer.toString(320 << 20)),
        // Each thread keeps a native buffer as large as the largest record that it has passed on.
        Map.entry("num.network.threads", threads),
        Map.entry("num.io.threads", threads),
        Map.entry("socket.send.buffer.bytes", "-1"),
        Map.entry("socket.receive.buffer.bytes", "-1"),
        // Kafka's own would take 128 MiB of heap, to compact two tiny internal topics.
        Map.entry("log.cleaner.dedupe.buffer.size", Integer.toString(4 << 20)),
        // After a kill, the next broker on this data waits out its predecessor's session.
        Map.entry("broker.session.timeout.ms", "4000"),
        Map.entry("broker.heartbeat.interval.ms", "250"),
        // With one node there is nobody to batch metadata for, or to show that it is alive. Kafka
        // would sync an empty record twice a second, on the disk that the topics keep busy.
        Map.entry("controller.quorum.append.linger.ms", "1"),
        Map.entry("metadata.max.idle.interval.ms", "0"),
        Map.entry("group.coordinator.threads", "1"));
  }
}
