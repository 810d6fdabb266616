package io.augstream.batch;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A class of a dataset. Its label is its place in the dataset's list.
 *
 * @param id its number in the annotations, which a scorer such as pycocotools expects back
 */
public record Category(String name, long id) {
  /** Classes whose ids are their labels. */
  public static List<Category> numbered(List<String> names) {
    return IntStream.range(0, names.size()).mapToObj(i -> new Category(names.get(i), i)).toList();
  }

  /** Reads an object with an id and perhaps a name, as COCO files and manifests have them. */
  public static Category read(JsonParser json) throws IOException {
    JsonValues.startObject(json, "each category");
    Long id = null;
    String name = null;
    for (String field; (field = JsonValues.nextField(json)) != null; json.skipChildren()) {
      switch (field) {
        case "id" -> id = JsonValues.whole(json, "a category's id");
        case "name" -> name = JsonValues.text(json, "a category's name");
        default -> {}
      }
    }
    if (id == null) {
      throw JsonValues.expected(json, "each category", "an object with an id");
    }
    return new Category(name == null ? id.toString() : name, id);
  }

  void write(JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeStringField("name", name);
    json.writeNumberField("id", id);
    json.writeEndObject();
  }
}
