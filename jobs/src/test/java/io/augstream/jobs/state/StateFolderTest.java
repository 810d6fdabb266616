package io.augstream.jobs.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StateFolderTest {
  @TempDir Path folder;

  @Test
  void refusesAnotherJobsState() throws IOException {
    StateFolder.open(folder, Map.of("input", "a")).close();

    assertThatThrownBy(() -> StateFolder.open(folder, Map.of("input", "b")))
        .hasMessageContaining("its input is 'a', not 'b'");
  }

  @Test
  void isHeldByOneRunAtATime() throws IOException {
    try (var held = StateFolder.open(folder, Map.of())) {
      assertThat(held.newest()).isEmpty();
      assertThatThrownBy(() -> StateFolder.open(folder, Map.of()))
          .hasMessageContaining("another run is using");
    }
  }

  @Test
  void damagedCheckpointIsNamedAndNeverSkipped() throws IOException {
    try (var state = StateFolder.open(folder, Map.of())) {
      Path checkpoint = Files.createDirectories(state.checkpoints().resolve("job/chk-3"));
      Files.writeString(checkpoint.resolve("_metadata"), "not a checkpoint");

      assertThatThrownBy(state::prune)
          .hasMessageContaining("chk-3")
          .hasMessageEndingWith("is damaged");
      assertThat(checkpoint).exists();
    }
  }
}
