package io.augstream.tensor;

import static io.augstream.tensor.Documents.PIPELINE;
import static io.augstream.tensor.Documents.document;
import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.pipeline.Pipeline;
import io.augstream.pipeline.Pipelines;
import io.augstream.sample.Fault;
import io.augstream.sample.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputFolderTest {
  @TempDir Path temp;

  private Path root() {
    return temp.resolve("deep/out");
  }

  private String write(String id, byte[] document) throws IOException {
    try (OutputFolder folder = OutputFolder.open(root())) {
      return root().relativize(folder.write(id, document)).toString();
    }
  }

  @Test
  void namesFilesByIdAndEpoch() throws IOException {
    assertThat(write("cat/1 a.jpg", document("x", 0))).isEqualTo("cat/1 a.jpg.safetensors");
    try (OutputFolder folder = OutputFolder.open(root())) {
      assertThat(folder.write(2, "a.png", document("x", 0)))
          .isEqualTo(root().resolve("2/a.png.safetensors"));
    }
  }

  @Test
  void anyIdsGetFilesOfTheirOwnInsideTheFolder() throws IOException {
    String[] pieces = {
      "..",
      ".",
      "/",
      "/",
      "a",
      "a~2",
      "\\",
      "\0",
      "%",
      "%2E%2E",
      ".safetensors",
      "rejected.jsonl",
      "\uD83D",
      "x".repeat(250),
      "y/".repeat(400)
    };
    Random random = new Random(5);
    List<String> ids =
        new ArrayList<>(List.of("../../x", temp + "/x", "", "a", "a", "a~2", "a.safetensors/b"));
    while (ids.size() < 400) {
      ids.add(
          random
              .ints(random.nextInt(6), 0, pieces.length)
              .mapToObj(i -> pieces[i])
              .collect(Collectors.joining()));
    }
    Map<Path, byte[]> written = new HashMap<>();
    try (OutputFolder folder = OutputFolder.open(root())) {
      for (String id : ids) {
        byte[] document = document(id, written.size());
        written.put(folder.write(id, document), document);
      }
      folder.reject(Rejections.json(new Outcome.Rejected("b", Fault.CUT_SHORT, "why")));
    }

    assertThat(written).hasSameSizeAs(ids);
    written.forEach(
        (file, document) -> assertThat(file).startsWith(root()).hasBinaryContent(document));
    try (Stream<Path> all = Files.walk(temp)) {
      assertThat(all.filter(Files::isRegularFile)).hasSize(ids.size() + 1);
    }
  }

  @Test
  void aLaterRunReplacesOnlyTheSameSample() throws IOException {
    Pipeline other = Pipelines.parse("other", "steps: [random_vertical_flip]");
    assertThat(write("a", document("a", 1))).isEqualTo("a.safetensors");
    assertThat(write("a", document("a", 1))).isEqualTo("a.safetensors");
    assertThat(write("a", document("a", 2))).isEqualTo("a~2.safetensors");
    assertThat(write("a", document("a", 2))).isEqualTo("a~2.safetensors");
    assertThat(write("a", document(PIPELINE, "a", 1, 3))).isEqualTo("a.safetensors");
    assertThat(write("a", document(other, "a", 1, 4))).isEqualTo("a.safetensors");

    Files.writeString(root().resolve("weights.safetensors"), "the user's");
    assertThat(write("weights", document("weights", 1))).isEqualTo("weights~2.safetensors");
  }

  @Test
  void listsOnlyTheLatestRunsRejections() throws IOException {
    try (OutputFolder folder = OutputFolder.open(root())) {
      folder.reject(Rejections.json(new Outcome.Rejected("a\nb", Fault.CUT_SHORT, "why")));
    }
    assertThat(root().resolve("rejected.jsonl"))
        .hasContent("{\"id\":\"a\\nb\",\"reason\":\"why\",\"fault\":\"cut_short\"}");
    OutputFolder.open(root()).close();
    assertThat(root()).isEmptyDirectory();
  }
}
