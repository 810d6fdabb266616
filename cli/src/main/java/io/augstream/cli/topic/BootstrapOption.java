package io.augstream.cli.topic;

import io.augstream.batch.FileErrors;
import io.augstream.cli.console.CommandException;
import io.augstream.kafka.admin.Topics;
import io.augstream.kafka.config.ClientSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options that say where Kafka is, and how to log in to it. */
public final class BootstrapOption {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(
      names = "--bootstrap",
      paramLabel = "HOST:PORT",
      description =
          "A Kafka broker, or several with commas (default: those of --kafka-config, or else "
              + ClientSettings.DEFAULT_BOOTSTRAP
              + ").")
  private @Nullable String bootstrap;

  @Option(
      names = "--kafka-config",
      paramLabel = "FILE",
      description = "Kafka client properties, such as those for TLS and a login.")
  private @Nullable Path file;

  public Topics connect() throws IOException {
    return Topics.connect(cluster());
  }

  public ClientSettings cluster() {
    if (file == null) {
      return new ClientSettings(
          Objects.requireNonNullElse(bootstrap, ClientSettings.DEFAULT_BOOTSTRAP));
    }
    try {
      return ClientSettings.configured(bootstrap, file, command.commandLine().getErr()::println);
    } catch (IOException e) {
      throw CommandException.wrongCall(FileErrors.describe(e));
    }
  }
}
