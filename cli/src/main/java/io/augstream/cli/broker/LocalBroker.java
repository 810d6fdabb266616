package io.augstream.cli.broker;

import io.augstream.folder.ScratchFolder;
import io.augstream.kafka.broker.EmbeddedBroker;
import io.augstream.kafka.config.ClientSettings;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.lang3.function.FailableFunction;
import org.jspecify.annotations.Nullable;

/** A broker that lives as long as a command, and says why if it ends the process before that. */
public final class LocalBroker implements AutoCloseable {
  /** Kafka gives the cause of a fatal error to one of these logs, and to nobody else. */
  private static final List<String> LAST_WORDS =
      List.of(
          "kafka.log.LogManager",
          "kafka.network.Processor",
          "kafka.server.KafkaRequestHandler",
          "org.apache.kafka.server.fault",
          "org.apache.kafka.storage.internals.log.LogDirFailureChannel");

  private final ScratchFolder scratch;
  private final EmbeddedBroker broker;
  private final @Nullable Path data;

  private LocalBroker(ScratchFolder scratch, EmbeddedBroker broker, @Nullable Path data) {
    this.scratch = scratch;
    this.broker = broker;
    this.data = data;
  }

  /**
   * Starts a broker that anyone on this machine may use.
   *
   * @param data null for a folder that is deleted at the end
   */
  public static LocalBroker start(int port, @Nullable Path data, PrintWriter err)
      throws IOException {
    return start(data, err, scratch -> EmbeddedBroker.start(port, data == null ? scratch : data));
  }

  /** Starts a broker that needs TLS and a password, and writes what a client needs to the file. */
  static LocalBroker startSecure(int port, Path clientFile, PrintWriter err) throws IOException {
    return start(null, err, scratch -> EmbeddedBroker.startSecure(port, scratch, clientFile));
  }

  private static LocalBroker start(
      @Nullable Path data,
      PrintWriter err,
      FailableFunction<Path, EmbeddedBroker, IOException> starter)
      throws IOException {
    if (System.getProperty("org.slf4j.simpleLogger.defaultLogLevel") == null) {
      LAST_WORDS.forEach(log -> System.setProperty("org.slf4j.simpleLogger.log." + log, "error"));
    }
    ScratchFolder scratch = ScratchFolder.create("broker");
    EmbeddedBroker.beforeFatalExit(
        () -> {
          Path folder = data == null ? scratch.path() : data;
          err.printf(
              "augstream: Kafka stopped on the fatal error above; its disk had %,d MB free, at %s%n",
              folder.toFile().getUsableSpace() / 1_000_000, folder);
          // The topics may be what has filled the disk.
          scratch.close();
        });
    try {
      return new LocalBroker(scratch, starter.apply(scratch.path()), data);
    } catch (IOException e) {
      scratch.close();
      throw e;
    }
  }

  public ClientSettings cluster() {
    return broker.cluster();
  }

  boolean isTemporary() {
    return data == null;
  }

  /** The line that says that it serves. */
  String announcement() {
    return "Kafka is ready at %s; its topics are %s"
        .formatted(
            cluster().bootstrap(), data == null ? "deleted when it stops" : "kept in " + data);
  }

  @Override
  public void close() throws IOException {
    try (scratch) {
      broker.close();
    }
  }
}
