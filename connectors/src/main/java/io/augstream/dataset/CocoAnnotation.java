package io.augstream.dataset;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.augstream.batch.JsonValues;
import io.augstream.batch.SegmentJson;
import io.augstream.sample.Segment;
import java.awt.geom.AffineTransform;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One element of a COCO file's annotations. What is wrong with it concerns its image alone. */
final class CocoAnnotation {
  /** These follow from the fields that are read. */
  private static final Set<String> DERIVED = Set.of("area", "num_keypoints");

  @Nullable CocoId id;
  @Nullable CocoId image;
  @Nullable Long category;
  @Nullable String caption;
  boolean crowd;

  /** x1, y1, x2, y2. */
  float[] box = {};

  /** x, y and visibility of each, flat. */
  float[] joints = {};

  /** Whether it came with an outline. That of a turned rectangle is made here. */
  boolean outlined;

  boolean turned;
  @Nullable Segment segment;

  /** Why it can't be used. */
  @Nullable String flaw;

  private float degrees;

  private CocoAnnotation() {}

  /** Adds to {@code unread} the name of each field that says something, and is not used. */
  static CocoAnnotation read(JsonParser json, boolean segments, Set<String> unread)
      throws IOException {
    CocoAnnotation annotation = new CocoAnnotation();
    annotation.flaw =
        JsonValues.fields(json, "each annotation", field -> annotation.read(field, json, unread));
    if (annotation.flaw == null && !annotation.isCaption()) {
      annotation.flaw = annotation.settle();
    }
    if (annotation.caption != null && !annotation.isCaption()) {
      unread.add("caption");
    }
    if (!segments) {
      annotation.outlined = false;
      annotation.segment = null;
    }
    return annotation;
  }

  /** Whether it describes the picture, and no object. */
  boolean isCaption() {
    return caption != null && category == null;
  }

  boolean hasJoints() {
    return IntStream.range(0, joints.length / 3).anyMatch(i -> joints[3 * i + 2] > 0);
  }

  boolean hasArea() {
    return !(box[2] == box[0] || box[3] == box[1]);
  }

  /** Whether its box could be in fractions of the picture, as that of a whole picture is. */
  boolean isWithinOnePixel() {
    return box.length == 4 && isWithinOnePixel(box);
  }

  String name() {
    return id == null ? "an annotation" : "annotation " + id.json();
  }

  private void read(String field, JsonParser json, Set<String> unread) throws IOException {
    switch (field) {
      case "id" -> id = CocoId.read(json, field);
      case "image_id" -> image = CocoId.read(json, field);
      case "category_id" -> category = JsonValues.whole(json, field);
      case "caption" -> caption = JsonValues.text(json, field);
      case "bbox" -> box = JsonValues.numbers(json, field);
      case "keypoints" -> joints = JsonValues.numbers(json, field);
      case "segmentation" -> segment = isBlank(json) ? null : SegmentJson.read(json);
      case "iscrowd", "ignore" -> crowd |= isSet(json, field);
      case "attributes" -> readAttributes(json, unread);
      default -> note(field, json, unread);
    }
  }

  private void readAttributes(JsonParser json, Set<String> unread) throws IOException {
    if (!json.isExpectedStartObjectToken()) {
      note("attributes", json, unread);
      return;
    }
    for (String field; (field = JsonValues.nextField(json)) != null; json.skipChildren()) {
      if (field.equals("rotation") && json.currentToken().isNumeric()) {
        degrees = json.getFloatValue();
      } else {
        note("attributes." + field, json, unread);
      }
    }
  }

  private static void note(String field, JsonParser json, Set<String> unread) throws IOException {
    boolean saysNothing =
        isBlank(json)
            || json.hasToken(JsonToken.VALUE_FALSE)
            || (json.currentToken().isNumeric() && json.getDoubleValue() == 0);
    if (!saysNothing && !DERIVED.contains(field)) {
      unread.add(field);
    }
  }

  private static boolean isBlank(JsonParser json) throws IOException {
    return json.hasToken(JsonToken.VALUE_STRING) && json.getText().isBlank();
  }

  private static boolean isSet(JsonParser json, String field) throws IOException {
    return json.currentToken().isBoolean()
        ? json.getBooleanValue()
        : JsonValues.whole(json, field) != 0;
  }

  /** Works out the box, and returns what is wrong. */
  private @Nullable String settle() {
    if (category == null) {
      return "it has no category_id";
    }
    if (joints.length % 3 != 0) {
      return "its keypoints are not x, y and visibility for each joint";
    }
    if (box.length != 0 && box.length != 4) {
      return "its bbox has " + box.length + " numbers, and not x, y, width and height";
    }
    float[] outline = segment == null ? null : segment.hull();
    outlined = outline != null;
    if (!outlined) {
      segment = null;
    }
    float[] spread = hasJoints() ? jointHull() : null;
    if (box.length == 4) {
      box = new float[] {box[0], box[1], box[0] + box[2], box[1] + box[3]};
    }
    if (box.length == 0 || !hasArea()) {
      box = outline != null ? outline : spread != null ? spread : box;
    } else if (degrees != 0 && !outlined) {
      turned = true;
      segment = turnedRectangle();
      box = Objects.requireNonNull(segment.hull());
    }
    if (box.length == 0) {
      return "it has no bbox, and no segmentation or keypoints to take one from";
    }
    boolean fractions =
        Stream.of(box, segment instanceof Segment.Polygons ? outline : null, spread)
            .anyMatch(hull -> hull != null && looksLikeFractions(hull));
    return fractions
        ? "its coordinates look like fractions of the picture, and COCO's are pixels; multiply them"
            + " by its width and height"
        : null;
  }

  /** CVAT gives the rectangle as it was before it was turned, clockwise about its center. */
  private Segment turnedRectangle() {
    float[] corners = Segment.Polygons.ofBox(box).polygons().get(0);
    AffineTransform.getRotateInstance(
            Math.toRadians(degrees), (box[0] + box[2]) / 2.0, (box[1] + box[3]) / 2.0)
        .transform(corners, 0, corners, 0, corners.length / 2);
    return new Segment.Polygons(List.of(corners));
  }

  private float[] jointHull() {
    List<float[]> points =
        IntStream.range(0, joints.length / 3)
            .filter(i -> joints[3 * i + 2] > 0)
            .mapToObj(i -> Arrays.copyOfRange(joints, 3 * i, 3 * i + 2))
            .toList();
    return new Segment.Polygons(points).extent();
  }

  private static boolean looksLikeFractions(float[] hull) {
    return isWithinOnePixel(hull)
        && IntStream.range(0, 4).anyMatch(i -> hull[i] != Math.rint(hull[i]));
  }

  /** A center and a size, taken for a corner and a size, reach half as far again. */
  private static boolean isWithinOnePixel(float[] hull) {
    return hull[0] > -0.5 && hull[1] > -0.5 && hull[2] <= 1.5 && hull[3] <= 1.5;
  }
}
