package io.augstream.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A tensor document in brief. It is read without the product's reader, which could change together
 * with the writer.
 *
 * @param tensors each one's type, shape and digest, by name
 */
record DocumentSummary(Map<String, String> metadata, Map<String, String> tensors) {
  private static final ObjectMapper JSON = new ObjectMapper();

  static DocumentSummary of(byte[] document) throws IOException {
    int length = (int) ByteBuffer.wrap(document).order(ByteOrder.LITTLE_ENDIAN).getLong();
    int data = Long.BYTES + length;
    var summary = new DocumentSummary(new TreeMap<>(), new TreeMap<>());
    for (var entry : JSON.readTree(document, Long.BYTES, length).properties()) {
      JsonNode value = entry.getValue();
      if (entry.getKey().equals("__metadata__")) {
        value.properties().forEach(m -> summary.metadata.put(m.getKey(), m.getValue().asText()));
      } else {
        int[] span = JSON.treeToValue(value.get("data_offsets"), int[].class);
        summary.tensors.put(
            entry.getKey(),
            String.join(
                " ",
                value.get("dtype").asText(),
                Arrays.toString(JSON.treeToValue(value.get("shape"), int[].class)),
                digest(ByteBuffer.wrap(document, data + span[0], span[1] - span[0]))));
      }
    }
    return summary;
  }

  /** The documents under a folder, by {@link #key}. */
  static Map<String, DocumentSummary> under(Path folder) throws IOException {
    Map<String, DocumentSummary> summaries = new TreeMap<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(path -> path.toString().endsWith(".safetensors")).toList()) {
        DocumentSummary summary = of(Files.readAllBytes(file));
        if (summaries.put(summary.key(), summary) != null) {
          throw new AssertionError(summary.key() + " is in " + folder + " twice");
        }
      }
    }
    return summaries;
  }

  /** The start of the SHA-256. */
  static String digest(ByteBuffer bytes) {
    try {
      MessageDigest sha = MessageDigest.getInstance("SHA-256");
      sha.update(bytes);
      return HexFormat.of().formatHex(sha.digest(), 0, 6);
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError(e);
    }
  }

  /** {@code EPOCH/ID}. */
  String key() {
    return metadata.get("epoch") + "/" + metadata.get("id");
  }
}
