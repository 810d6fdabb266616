package io.augstream.batch;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;

/**
 * What a {@link PackManifest} says of one shard, so that it need not be read to be listed.
 *
 * @param objects the boxes of all its samples
 * @param members how many samples have each member that is neither image, target nor caption
 * @param offsets where each sample begins, and the last one ends
 */
public record ShardIndex(
    String name, long objects, Map<String, Long> members, long[] offsets, List<String> ids) {
  /** The file's size. */
  public long bytes() {
    return offsets[ids.size()] + BatchWriter.END_BYTES;
  }

  static ShardIndex read(JsonParser json) throws IOException {
    JsonValues.startObject(json, "each shard");
    String name = null;
    long objects = 0;
    Map<String, Long> members = new TreeMap<>();
    LongStream.Builder offsets = LongStream.builder();
    List<String> ids = List.of();
    for (String field; (field = JsonValues.nextField(json)) != null; json.skipChildren()) {
      switch (field) {
        case "name" -> name = JsonValues.text(json, field);
        case "objects" -> objects = JsonValues.whole(json, field);
        case "ids" -> ids = JsonValues.list(json, field, json::getText);
        case "members" -> {
          JsonValues.startObject(json, field);
          for (String member; (member = JsonValues.nextField(json)) != null; ) {
            members.put(member, JsonValues.whole(json, member));
          }
        }
        case "offsets" -> {
          JsonValues.startList(json, field);
          while (json.nextToken() != JsonToken.END_ARRAY) {
            offsets.add(json.getLongValue());
          }
        }
        default -> {}
      }
    }
    long[] bounds = offsets.build().toArray();
    if (name == null || bounds.length != ids.size() + 1) {
      throw JsonValues.expected(json, "each shard", "a name, ids, and one offset more than ids");
    }
    return new ShardIndex(name, objects, members, bounds, ids);
  }

  void write(JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeStringField("name", name);
    json.writeNumberField("samples", ids.size());
    json.writeNumberField("objects", objects);
    json.writeObjectFieldStart("members");
    for (Map.Entry<String, Long> member : members.entrySet()) {
      json.writeNumberField(member.getKey(), member.getValue());
    }
    json.writeEndObject();
    json.writeFieldName("offsets");
    json.writeArray(offsets, 0, offsets.length);
    json.writeFieldName("ids");
    json.writeArray(ids.toArray(String[]::new), 0, ids.size());
    json.writeEndObject();
  }
}
