package io.augstream.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.cli.console.ExitStatus;
import io.augstream.pipeline.Pipelines;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ImportCommandTest {
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  @TempDir Path folder;

  private int importing(String transforms) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("saved.yaml"),
            "transform:\n  __class_fullname__: Compose\n  transforms:\n" + transforms);
    return Main.run(new PrintWriter(out), new PrintWriter(err), "import", file.toString());
  }

  @Test
  void printsAPipelineThatLoadsAndKeepsNotesApart() throws IOException {
    assertThat(importing("  - __class_fullname__: Transpose\n")).isEqualTo(ExitStatus.DONE);
    assertThat(Pipelines.parse("imported", out.toString()).resolved())
        .contains("{\"transpose\":{\"p\":0.5}}");
    assertThat(err.toString().lines()).singleElement().asString().startsWith("note: ");
  }

  @Test
  void refusesEachTransformOnALineOfItsOwnAndPrintsNothing() throws IOException {
    assertThat(
            importing(
                "  - __class_fullname__: RandomFog\n  - {__class_fullname__: Rotate, border_mode: 3}\n"))
        .isEqualTo(ExitStatus.WRONG_CALL);
    assertThat(out.toString()).isEmpty();
    assertThat(err.toString().lines())
        .satisfiesExactly(
            fog ->
                assertThat(fog).startsWith("augstream: ").contains("saved.yaml:4: ", "RandomFog"),
            wrap ->
                assertThat(wrap)
                    .startsWith("augstream: ")
                    .contains("saved.yaml:5: ", "'border_mode' = 3"));
  }
}
