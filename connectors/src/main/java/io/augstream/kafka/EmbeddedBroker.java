package io.augstream.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Exit;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.MetadataVersion;

/** A real single-node Kafka in this process, in KRaft mode, listening on loopback alone. */
public final class EmbeddedBroker implements AutoCloseable {
  private static final String HOST = "127.0.0.1";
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
   * @param data gains a folder {@code kafka}, whose topics a later broker serves again
   */
  public static EmbeddedBroker start(int port, Path data) throws IOException {
    return start(port, data, Map.of());
  }

  /** As {@link #start(int, Path)}, with more of Kafka's broker settings. */
  public static EmbeddedBroker start(int port, Path data, Map<String, String> more)
      throws IOException {
    int clientPort;
    int controllerPort;
    try (ServerSocket client = bind(port);
        ServerSocket controller = bind(0)) {
      clientPort = client.getLocalPort();
      controllerPort = controller.getLocalPort();
    }
    Path logs = Files.createDirectories(data.resolve("kafka")).toAbsolutePath();
    if (logs.toString().contains(",")) {
      throw new IOException("Kafka can't keep its data in " + data + ": the path has a comma");
    }
    KafkaRaftServer server = null;
    try {
      if (!Files.exists(logs.resolve("meta.properties"))) {
        format(logs);
      }
      Map<String, String> settings = new HashMap<>(more);
      settings.putAll(settings(clientPort, controllerPort, logs));
      server = new KafkaRaftServer(new KafkaConfig(settings, false), Time.SYSTEM);
      server.startup();
      return new EmbeddedBroker(server, clientPort);
    } catch (Exception e) {
      if (server != null) {
        server.shutdown();
      }
      throw new IOException("can't start Kafka in " + data + ": " + e.getMessage(), e);
    }
  }

  /** Kafka ends the whole process on an error such as a full disk, and tells only its log. */
  public static void announceFatalErrors(Consumer<String> lines) {
    String line =
        "augstream: Kafka stopped on a fatal error, such as a full disk (AUGSTREAM_DEBUG=1 shows its log)";
    Exit.Procedure announced =
        (status, message) -> {
          lines.accept(line);
          Runtime.getRuntime().halt(status);
        };
    Exit.setHaltProcedure(announced);
    Exit.setExitProcedure(announced);
  }

  public Cluster cluster() {
    return new Cluster(HOST + ":" + port);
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
          "can't listen on "
              + HOST
              + ":"
              + port
              + ": "
              + e.getMessage()
              + " (choose another --port)",
          e);
    }
  }

  private static void format(Path logs) throws Exception {
    new Formatter()
        .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8))
        .setNodeId(NODE)
        .setClusterId(Uuid.randomUuid().toString())
        .setReleaseVersion(MetadataVersion.LATEST_PRODUCTION)
        .setControllerListenerName("CONTROLLER")
        .setMetadataLogDirectory(logs.toString())
        .addDirectory(logs.toString())
        .run();
  }

  private static Map<String, String> settings(int clientPort, int controllerPort, Path logs) {
    String client = "PLAINTEXT://" + HOST + ":" + clientPort;
    String controller = HOST + ":" + controllerPort;
    return Map.ofEntries(
        Map.entry("process.roles", "broker,controller"),
        Map.entry("node.id", Integer.toString(NODE)),
        Map.entry("log.dirs", logs.toString()),
        Map.entry("listeners", client + ",CONTROLLER://" + controller),
        Map.entry("advertised.listeners", client),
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
        // Above any --max-record-bytes that a worker could hold; Kafka's own is 100 MiB.
        Map.entry("socket.request.max.bytes", Integer.toString(1 << 30)),
        Map.entry("socket.send.buffer.bytes", "-1"),
        Map.entry("socket.receive.buffer.bytes", "-1"),
        // Kafka's own would take 128 MiB of heap, to compact two tiny internal topics.
        Map.entry("log.cleaner.dedupe.buffer.size", Integer.toString(4 << 20)),
        // There is no other broker to hand the partitions to.
        Map.entry("controlled.shutdown.enable", "false"));
  }
}
