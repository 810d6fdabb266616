package io.augstream.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.cli.console.ExitStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** What shows only in a JVM that is started as the launcher starts it. */
@Tag("slow")
@DisabledOnOs(OS.WINDOWS)
class OwnProcessTest extends FileCommandFixture {
  @Test
  @Timeout(300)
  void loadsTheVectorApiAndStopsCleanlyOnASignal() throws IOException, InterruptedException {
    Process process = start(List.of(), "apply", "cifar", photos(4), at("out"), "--epochs=100000");
    try {
      while (process.isAlive() && !Files.exists(at("out/1"))) {
        Thread.sleep(20);
      }
      process.destroy();
      assertThat(process.waitFor())
          .as(Files.readString(at("log")))
          .isEqualTo(ExitStatus.INTERRUPTED);
    } finally {
      process.destroyForcibly();
    }

    Set<String> written = contents("out").keySet();
    for (String name : written) {
      assertThat(name).endsWith(document("out/" + name).id() + ".safetensors");
    }
    assertThat(at("log"))
        .content()
        .contains("stopped early: wrote " + written.size() + " samples")
        .doesNotContain("incubator");
  }

  @Test
  @Timeout(300)
  void aFullHeapIsNamedWithWhatToDo() throws IOException, InterruptedException {
    Path in = photos(40);
    for (int i = 0; i < 40; i++) {
      file("labels/" + i % 2 + "/" + i + ".txt", "0 .5 .5 .1 .1\n".repeat(i < 20 ? 200 : 200_000));
    }
    Process pack = start(List.of("-Xmx24m"), "pack", in, at("shards"), "--yolo", at("labels"));

    assertThat(pack.waitFor()).isEqualTo(ExitStatus.FAILED);
    assertThat(at("log"))
        .content()
        .contains("out of memory", "MiB", "-Xmx2g")
        .doesNotContain("null");
  }
}
