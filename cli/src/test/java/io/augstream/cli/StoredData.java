package io.augstream.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;

/** What the first release stored. The folder's README lists it. */
final class StoredData {
  static final Path FOLDER = Path.of("../fixtures/format-1");

  private StoredData() {}

  static Path shards(String name) {
    return FOLDER.resolve("shards").resolve(name);
  }

  static Path pipeline(String name) {
    return FOLDER.resolve("pipelines").resolve(name + ".yaml");
  }

  /** The metadata and tensors of the release's outputs, by {@link DocumentSummary#key}. */
  static Map<String, Map<String, String>> expected(String name) throws IOException {
    Path file = FOLDER.resolve("expected").resolve(name + ".json");
    return new ObjectMapper().readValue(file.toFile(), new TypeReference<>() {});
  }

  /** The samples must be the same, but each may have gained metadata and tensors since. */
  static void assertHolds(
      Map<String, DocumentSummary> documents, Map<String, Map<String, String>> expected) {
    assertThat(documents).containsOnlyKeys(expected.keySet());
    documents.forEach(
        (key, document) -> {
          Map<String, String> entries = new TreeMap<>(document.metadata());
          entries.putAll(document.tensors());
          assertThat(entries).as(key).containsAllEntriesOf(expected.get(key));
        });
  }
}
