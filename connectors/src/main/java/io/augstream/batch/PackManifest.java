package io.augstream.batch;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;

/**
 * The file that says what a folder of {@code pack}'s holds. From the start of packing until its
 * end, the same file says that the folder is unfinished, so one rename makes the dataset whole.
 */
public record PackManifest(boolean finished, List<Category> classes, List<ShardIndex> shards) {
  public static final String FILE = "augstream.json";

  static final PackManifest UNFINISHED = new PackManifest(false, List.of(), List.of());

  private static final int FORMAT = 1;

  /** Leaves the stream open. An empty one is a mark that a kill or a full disk cut short. */
  public static PackManifest read(InputStream in) throws IOException {
    try (JsonParser json = JsonValues.FACTORY.createParser(in)) {
      json.disable(JsonParser.Feature.AUTO_CLOSE_SOURCE);
      return json.nextToken() == null ? UNFINISHED : read(json);
    }
  }

  private static PackManifest read(JsonParser json) throws IOException {
    JsonValues.startObject(json, "a manifest");
    boolean finished = false;
    List<Category> classes = List.of();
    List<ShardIndex> shards = List.of();
    for (String field; (field = JsonValues.nextField(json)) != null; json.skipChildren()) {
      switch (field) {
        case "format" -> {
          if (JsonValues.whole(json, field) != FORMAT) {
            throw JsonValues.expected(json, field, FORMAT + "; a later augstream wrote this");
          }
        }
        case "finished" -> finished = json.getBooleanValue();
        case "classes" -> classes = JsonValues.list(json, field, () -> Category.read(json));
        case "shards" -> shards = JsonValues.list(json, field, () -> ShardIndex.read(json));
        default -> {}
      }
    }
    return new PackManifest(finished, classes, shards);
  }

  public long samples() {
    return shards.stream().mapToLong(shard -> shard.ids().size()).sum();
  }

  /** Leaves the stream open. The totals come first, and each shard has a line, for people. */
  void write(OutputStream out) throws IOException {
    try (JsonGenerator json = JsonValues.FACTORY.createGenerator(out)) {
      json.disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET);
      json.writeStartObject();
      json.writeNumberField("format", FORMAT);
      json.writeBooleanField("finished", finished);
      if (finished) {
        writeContents(json);
      }
      json.writeEndObject();
      json.writeRaw('\n');
    }
  }

  private void writeContents(JsonGenerator json) throws IOException {
    json.writeNumberField("samples", samples());
    json.writeNumberField("objects", shards.stream().mapToLong(ShardIndex::objects).sum());
    json.writeArrayFieldStart("classes");
    for (Category category : classes) {
      category.write(json);
    }
    json.writeEndArray();
    json.writeArrayFieldStart("shards");
    for (ShardIndex shard : shards) {
      json.writeRaw('\n');
      shard.write(json);
    }
    json.writeEndArray();
  }
}
