package io.augstream.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-exports=java.base/jdk.internal.module=ALL-UNNAMED",
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "apply",
                "cifar",
                photos(4).toString(),
                at("out").toString(),
                "--epochs=100000")
            .redirectErrorStream(true)
            .redirectOutput(at("log").toFile())
            .start();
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
}
