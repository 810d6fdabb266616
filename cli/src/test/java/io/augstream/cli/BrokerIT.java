package io.augstream.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.cli.console.ExitStatus;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** However a broker ends, it says why. */
@Timeout(120)
@Tag("slow")
@DisabledOnOs(OS.WINDOWS)
class BrokerIT extends FileCommandFixture {
  private static final String READY = "Kafka is ready at (\\S+);";

  @Test
  void signalIsNamedAndTemporaryTopicsGo() throws IOException, InterruptedException {
    try (var broker = RunningCommand.start(at("log"), false, "broker", "--port", 0)) {
      broker.await(READY);

      assertThat(broker.stop()).isZero();
      assertThat(broker.output().lines()).hasSize(2).last().asString().contains("SIGTERM");
      assertThat(contents("")).containsOnlyKeys("log");
    }
  }

  @Test
  void failedDiskIsNamed() throws IOException, InterruptedException {
    try (var broker =
        RunningCommand.start(at("log"), false, "broker", "--port", 0, "--data", at("data"))) {
      succeed(
          "ingest",
          photos(2),
          "--topic",
          "t",
          "--partitions",
          1,
          "--bootstrap",
          broker.await(READY));

      Files.move(at("data"), at("unplugged"));

      assertThat(broker.process().waitFor()).isEqualTo(ExitStatus.FAILED);
      assertThat(broker.output())
          .contains(
              "No such file or directory",
              "Kafka stopped on the fatal error above",
              at("data").toString());
    }
  }
}
