package io.augstream.cli.broker;

import io.augstream.cli.console.CommandException;
import io.augstream.cli.console.ExitStatus;
import io.augstream.cli.console.StopSignal;
import io.augstream.cli.console.Subcommand;
import io.augstream.cli.option.Converters;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "broker", description = "Runs a single-node Kafka on loopback, until Ctrl-C.")
public final class BrokerCommand extends Subcommand {

  @Option(
      names = "--port",
      paramLabel = "PORT",
      converter = Converters.Port.class,
      description = "0 takes any free one (default: ${DEFAULT-VALUE}).")
  private int port = 9092;

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description =
          "Keep topics here for later runs (default: a folder that is deleted at the end).")
  private @Nullable Path data;

  @Option(
      names = "--secure",
      paramLabel = "FILE",
      description =
          "Require TLS and a password, both made afresh, and write the clients' --kafka-config here.")
  private @Nullable Path clientFile;

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (clientFile != null && data != null) {
      throw CommandException.wrongCall(
          "--secure makes a new broker each time, so it takes no --data");
    }
    try (StopSignal stop = StopSignal.onSignal();
        LocalBroker broker =
            clientFile == null
                ? LocalBroker.start(port, data, err())
                : LocalBroker.startSecure(port, clientFile, err())) {
      out()
          .println(
              broker.announcement()
                  + (data == null && clientFile == null ? " (--data DIR keeps them)" : ""));
      stop.await();
      err().println("Kafka is stopping: the process was sent SIG" + stop.signal());
    }
    return ExitStatus.DONE;
  }
}
