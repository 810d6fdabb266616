package io.augstream.cli;

import io.augstream.kafka.Cluster;
import io.augstream.kafka.Topics;
import java.io.IOException;
import picocli.CommandLine.Option;

/** The option that says where Kafka is. */
final class BootstrapOption {
  @Option(
      names = "--bootstrap",
      paramLabel = "HOST:PORT",
      description = "A Kafka broker, or several with commas (default: ${DEFAULT-VALUE}).")
  private String bootstrap = "127.0.0.1:9092";

  Topics connect() throws IOException {
    return Topics.connect(new Cluster(bootstrap));
  }
}
