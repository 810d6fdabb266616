package io.augstream.cli.broker;

import io.augstream.cli.console.CommandException;
import io.augstream.cli.topic.BootstrapOption;
import io.augstream.kafka.admin.Topics;
import io.augstream.kafka.config.ClientSettings;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that makes a job bring its own broker, which is all that one machine needs. */
public final class LocalBrokerOption {
  private static final int MOST_DEFAULT_WORKERS = 16;
  private static final Pattern LOOPBACK =
      Pattern.compile("(?:127\\.0\\.0\\.1|localhost):([0-9]{1,5})");

  @Option(
      names = "--with-broker",
      description =
          "Also run Kafka, at --bootstrap. Its topics are kept under --state, or else deleted at the end.")
  private boolean wanted;

  /** A whole service leaves half of a large machine to its broker and the trainer. */
  public int defaultWorkers() {
    int cores = Runtime.getRuntime().availableProcessors();
    return wanted ? Math.min(MOST_DEFAULT_WORKERS, Math.max(Math.min(2, cores), cores / 2)) : 1;
  }

  /** A connection to Kafka, and the broker at its other end if that is this process's own. */
  public record Connection(Topics topics, @Nullable LocalBroker broker) implements AutoCloseable {
    public boolean isTemporary() {
      return broker != null && broker.isTemporary();
    }

    @Override
    public void close() throws IOException {
      try (broker) {
        topics.close();
      }
    }
  }

  /**
   * Starts the broker if it is wanted, and connects.
   *
   * @param state the job's state folder, whose offsets mean nothing without the same topics
   */
  public Connection connect(BootstrapOption bootstrap, @Nullable Path state, PrintWriter err)
      throws IOException {
    if (!wanted) {
      return new Connection(bootstrap.connect(), null);
    }
    ClientSettings asked = bootstrap.cluster();
    Matcher address = LOOPBACK.matcher(asked.bootstrap());
    if (!address.matches() || Integer.parseInt(address.group(1)) > 0xFFFF || !asked.isPlaintext()) {
      throw CommandException.wrongCall(
          "--with-broker listens on 127.0.0.1:PORT with no TLS or login; see --bootstrap and --kafka-config");
    }
    LocalBroker broker = LocalBroker.start(Integer.parseInt(address.group(1)), state, err);
    try {
      err.println(broker.announcement());
      return new Connection(
          Topics.connect(new ClientSettings(broker.cluster().bootstrap(), asked.given())), broker);
    } catch (IOException e) {
      broker.close();
      throw e;
    }
  }
}
