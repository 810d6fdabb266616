package io.augstream.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.pipeline.Pipelines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Pins every preset's tensors, so that a change of pixels or targets is always deliberate. */
class PresetDigestsTest extends FileCommandFixture {
  private static final Path TABLE = Path.of("../fixtures/preset-digests.txt");

  static List<String> presets() {
    return Pipelines.presets();
  }

  @ParameterizedTest
  @MethodSource("presets")
  void theOutputIsAsPinned(String preset) throws IOException {
    List<String[]> rows =
        Files.readAllLines(TABLE).stream()
            .map(line -> line.split(" +"))
            .filter(row -> row[0].equals(preset))
            .toList();
    assertThat(rows)
        .as("Rows for %s in %s. Add one, with any digests, to be told the real ones", preset, TABLE)
        .hasSize(1);
    String[] row = rows.get(0);

    succeed(
        "apply",
        preset,
        StoredData.shards(row[1]),
        at("out"),
        "--engine=fused",
        "--epoch=" + row[2],
        "--epochs=" + row[3]);

    Map<String, DocumentSummary> outputs = DocumentSummary.under(at("out"));
    Predicate<String> isImage = name -> name.matches("image(\\.\\d+)?");
    String found = digest(outputs, isImage) + " " + digest(outputs, isImage.negate());
    String pinned = row[4] + " " + row[5];
    assertThat(found)
        .withFailMessage(
            "The digests of %s's images and targets are '%s', not '%s'. If you mean to change what"
                + " users train on, put the new ones in %s and say so in CHANGELOG.md.",
            preset, found, pinned, TABLE)
        .isEqualTo(pinned);
  }

  private static String digest(Map<String, DocumentSummary> outputs, Predicate<String> chosen) {
    var lines = new StringBuilder();
    outputs.forEach(
        (key, document) ->
            document.tensors().entrySet().stream()
                .filter(tensor -> chosen.test(tensor.getKey()))
                .forEach(tensor -> lines.append(key + " " + tensor + "\n")));
    return DocumentSummary.digest(UTF_8.encode(lines.toString()));
  }
}
