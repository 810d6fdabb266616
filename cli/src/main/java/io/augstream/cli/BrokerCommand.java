package io.augstream.cli;

import io.augstream.kafka.EmbeddedBroker;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "broker", description = "Runs a single-node Kafka on loopback, until Ctrl-C.")
final class BrokerCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Option(
      names = "--port",
      paramLabel = "PORT",
      converter = Port.class,
      description = "0 takes any free one (default: ${DEFAULT-VALUE}).")
  private int port = 9092;

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description =
          "Keep topics here for later runs (default: a folder that is deleted at the end).")
  private @Nullable Path data;

  @Override
  public Integer call() throws IOException, InterruptedException {
    EmbeddedBroker.announceFatalErrors(spec.commandLine().getErr()::println);
    try (Stop stop = Stop.onSignal();
        ScratchFolder scratch = ScratchFolder.create("broker");
        EmbeddedBroker broker = EmbeddedBroker.start(port, data == null ? scratch.path() : data)) {
      String keeping =
          data == null
              ? "are deleted when it stops (--data DIR keeps them)"
              : "are kept in " + data;
      spec.commandLine()
          .getOut()
          .println("Kafka is ready at " + broker.cluster().bootstrap() + "; its topics " + keeping);
      stop.await();
    }
    return ExitStatus.DONE;
  }
}
