package io.augstream.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.MetadataVersion;

/**
 * Real brokers on Kafka's defaults, as someone else might run them. The first is the controller.
 */
final class KafkaCluster implements AutoCloseable {
  private final List<KafkaRaftServer> servers = new ArrayList<>();
  private final List<String> addresses = new ArrayList<>();

  KafkaCluster(int brokers, Path data, Map<String, String> more) throws Exception {
    String id = Uuid.randomUuid().toString();
    String controller = freeAddress();
    for (int node = 0; node < brokers; node++) {
      String logs = data.resolve("node" + node).toString();
      new Formatter()
          .setPrintStream(
              new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8))
          .setNodeId(node)
          .setClusterId(id)
          .setReleaseVersion(MetadataVersion.LATEST_PRODUCTION)
          .setControllerListenerName("CONTROLLER")
          .setMetadataLogDirectory(logs)
          .addDirectory(logs)
          .run();
      addresses.add(freeAddress());
      String listener = "PLAINTEXT://" + addresses.get(node);
      Map<String, String> settings = new HashMap<>();
      settings.put("node.id", Integer.toString(node));
      settings.put("log.dirs", logs);
      settings.put("process.roles", node == 0 ? "broker,controller" : "broker");
      settings.put("listeners", node == 0 ? listener + ",CONTROLLER://" + controller : listener);
      settings.put("controller.listener.names", "CONTROLLER");
      settings.put("controller.quorum.voters", "0@" + controller);
      settings.put("offsets.topic.num.partitions", "1");
      settings.put("log.cleaner.dedupe.buffer.size", Integer.toString(4 << 20));
      settings.put("broker.heartbeat.interval.ms", "250");
      settings.put("controlled.shutdown.enable", "false");
      settings.putAll(more);
      servers.add(new KafkaRaftServer(new KafkaConfig(settings, false), Time.SYSTEM));
      servers.get(node).startup();
    }
  }

  String bootstrap() {
    return addresses.get(0);
  }

  Admin admin() {
    return Admin.create(Map.of("bootstrap.servers", bootstrap()));
  }

  private static String freeAddress() throws IOException {
    try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return "127.0.0.1:" + socket.getLocalPort();
    }
  }

  @Override
  public void close() {
    for (int node = servers.size() - 1; node >= 0; node--) {
      servers.get(node).shutdown();
      servers.get(node).awaitShutdown();
    }
  }
}
