package io.augstream.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class GeneratedFilesTest {
  @Test
  void theReferenceIsCurrent() throws IOException {
    assertCurrent(Path.of("../docs/steps.md"), StepReference.markdown());
  }

  @Test
  void theSchemaIsCurrent() throws IOException {
    assertCurrent(Path.of("../pipelines/schema.json"), PipelineSchema.json());
  }

  private static void assertCurrent(Path file, String generated) throws IOException {
    if (System.getProperty("augstream.regenerate") != null) {
      Files.writeString(file, generated);
    }
    assertThat(Files.readString(file).replace("\r\n", "\n").equals(generated))
        .withFailMessage(
            "%s is stale; run mvn -pl operators test -Dtest=GeneratedFilesTest -Daugstream.regenerate",
            file)
        .isTrue();
  }
}
