package io.augstream.dataset;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.augstream.batch.Category;
import io.augstream.batch.JsonValues;
import io.augstream.image.Size;
import java.io.CharConversionException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A COCO annotation file, read as a stream into packed arrays: real ones have 500 MB. */
final class CocoFile {
  /** An element of its images. What is wrong with it concerns that image alone. */
  static final class Image {
    String fileName = "";
    @Nullable CocoId id;
    @Nullable String flaw;
    List<CocoAnnotation> annotations = List.of();
    private int width;
    private int height;

    /** Null where the file states none. */
    @Nullable Size size() {
      return width > 0 && height > 0 ? new Size(width, height) : null;
    }

    private void read(String field, JsonParser json) throws IOException {
      switch (field) {
        case "id" -> id = CocoId.read(json, field);
        case "file_name" -> fileName = JsonValues.text(json, field);
        // All that LVIS gives.
        case "coco_url" -> fileName = fileName.isEmpty() ? JsonValues.text(json, field) : fileName;
        // Some tools write -1 for a size that they don't know.
        case "width" -> width = JsonValues.whole(json, field, -1);
        case "height" -> height = JsonValues.whole(json, field, -1);
        default -> {}
      }
    }
  }

  final List<Image> images = new ArrayList<>();

  /** All of them, also those of images that the input lacks. */
  final List<CocoAnnotation> annotations = new ArrayList<>();

  private final SortedMap<Long, Category> categories = new TreeMap<>();
  private final List<String> oddCategories = new ArrayList<>();
  private final Set<String> unread = new TreeSet<>();

  private CocoFile() {}

  static CocoFile read(Path file, boolean segments, Notes notes) throws IOException {
    SideFiles.require(file, "--coco", "one JSON file of annotations");
    CocoFile coco = new CocoFile();
    try (JsonParser json = JsonValues.FACTORY.createParser(Files.newInputStream(file))) {
      coco.readSections(json, segments);
    } catch (JsonProcessingException | CharConversionException malformed) {
      throw new InputException(file + ", " + JsonValues.describe(malformed));
    }
    int listed = coco.images.size();
    coco.images.removeIf(image -> image.fileName.isEmpty());
    if (coco.images.isEmpty()) {
      throw new InputException(
          file + " lists no images with a file_name, so it is not a COCO annotation file");
    }
    notes.accountFor(file);
    notes.leftOut(listed - coco.images.size(), "image", "of " + file + " with no file_name");
    notes.leftOut(coco.assign(), "annotation", "of no image that " + file + " lists");
    notes.leftOut(
        coco.unread.size(), "field", "of the annotations (" + Notes.some(coco.unread) + ")");
    notes.leftOut(coco.oddCategories, "malformed category", "of " + file);
    coco.checkCategories();
    return coco;
  }

  /** By ascending id. */
  List<Category> categories() {
    return List.copyOf(categories.values());
  }

  private void readSections(JsonParser json, boolean segments) throws IOException {
    json.nextToken();
    JsonValues.startObject(json, "a COCO file");
    for (String field; (field = JsonValues.nextField(json)) != null; ) {
      switch (field) {
        case "images" -> images.addAll(JsonValues.list(json, field, () -> image(json)));
        case "annotations" ->
            annotations.addAll(
                JsonValues.list(json, field, () -> CocoAnnotation.read(json, segments, unread)));
        case "categories" -> readCategories(json);
        default -> json.skipChildren();
      }
    }
    if (json.nextToken() != null) {
      throw JsonValues.expected(json, "a COCO file", "one object, with nothing after it");
    }
  }

  private void readCategories(JsonParser json) throws IOException {
    JsonValues.startList(json, "categories");
    List<Category> read = new ArrayList<>();
    while (json.nextToken() != JsonToken.END_ARRAY) {
      String flaw = JsonValues.attempt(json, () -> read.add(Category.read(json)));
      if (flaw != null) {
        oddCategories.add(flaw);
      }
    }
    for (Category category : read) {
      Category twin = categories.put(category.id(), category);
      if (twin != null && !twin.equals(category)) {
        throw JsonValues.expected(
            json, "category " + twin.id(), twin.name() + " or " + category.name() + ", not both");
      }
    }
  }

  private static Image image(JsonParser json) throws IOException {
    Image image = new Image();
    image.flaw = JsonValues.fields(json, "each image", field -> image.read(field, json));
    return image;
  }

  /** Gives each image its annotations, and returns how many are left over. */
  private int assign() {
    Map<String, Image> byId = new HashMap<>();
    for (Image image : images) {
      if (image.id == null) {
        image.flaw = Objects.requireNonNullElse(image.flaw, "it has no id");
        continue;
      }
      image.annotations = new ArrayList<>(0);
      Image twin = byId.putIfAbsent(image.id.text(), image);
      if (twin != null) {
        twin.flaw =
            "%s and %s have one id, %s".formatted(twin.fileName, image.fileName, image.id.json());
        image.flaw = twin.flaw;
      }
    }
    int orphans = 0;
    for (CocoAnnotation annotation : annotations) {
      Image image = annotation.image == null ? null : byId.get(annotation.image.text());
      if (image == null) {
        orphans++;
      } else {
        image.annotations.add(annotation);
      }
    }
    return orphans;
  }

  /** A file that declares no categories has those that it uses. */
  private void checkCategories() {
    boolean declared = !categories.isEmpty();
    for (CocoAnnotation annotation : annotations) {
      Long id = annotation.category;
      if (id != null && !categories.containsKey(id)) {
        if (declared) {
          annotation.flaw = "its category_id " + id + " is not among the categories";
        } else {
          categories.put(id, new Category(id.toString(), id));
        }
      }
    }
  }
}
