package io.augstream.batch;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.augstream.image.Bytes;
import io.augstream.image.Size;
import io.augstream.sample.Annotations;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Fault;
import io.augstream.sample.Sample;
import io.augstream.sample.Segment;
import io.augstream.sample.TargetsOn;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** A sample's STEM.json. What is written reads back exactly, so a batch changes no output. */
final class SampleJson {
  private static final String ID = "id";
  private static final String REPEAT = "repeat";
  private static final String LABEL = "label";
  private static final String BOXES = "boxes";
  private static final String BOX_LABELS = "box_labels";
  private static final String KEYPOINTS = "keypoints";
  private static final String SEGMENTS = "segments";
  private static final String FRAME = "annotated_size";
  private static final String TARGETS_ON = "targets_on";
  private static final Set<String> KNOWN =
      Set.of(ID, REPEAT, LABEL, BOXES, BOX_LABELS, KEYPOINTS, SEGMENTS, FRAME, TARGETS_ON);

  /** What a listing needs of a sample. */
  record Summary(@Nullable String id, int boxes) {
    static final Summary NONE = new Summary(null, 0);
  }

  private SampleJson() {}

  /** As much as can be told, even from a file that is otherwise bad. */
  static Summary summary(Bytes file) {
    String id = null;
    int boxes = -1;
    try (JsonParser json = open(file)) {
      for (String field;
          (id == null || boxes < 0) && (field = JsonValues.nextField(json)) != null;
          json.skipChildren()) {
        if (field.equals(ID)) {
          id = JsonValues.text(json, ID);
        } else if (field.equals(BOXES) && json.isExpectedStartArrayToken()) {
          boxes = JsonValues.list(json, BOXES, json::skipChildren).size();
        }
      }
    } catch (IOException malformed) {
      // The sample is rejected when it is loaded.
    }
    return new Summary(id, Math.max(0, boxes));
  }

  /** The names in a sample's {@code extra}. */
  static Set<String> fieldNames(String extra) {
    Set<String> names = new HashSet<>();
    try (JsonParser json = JsonValues.FACTORY.createParser(extra)) {
      json.nextToken();
      for (String field; (field = json.nextFieldName()) != null; json.skipChildren()) {
        names.add(field);
        json.nextToken();
      }
    } catch (IOException malformed) {
      throw new IllegalArgumentException("extra is no JSON object: " + extra, malformed);
    }
    return names;
  }

  /** Adds the file's fields to a sample made of the stem's other members. */
  static Sample read(Bytes file, Sample bare) {
    try (JsonParser json = open(file)) {
      Sample sample = read(json, bare);
      if (json.nextToken() != null) {
        throw JsonValues.expected(json, "the file", "one object, with nothing after it");
      }
      return sample;
    } catch (IOException malformed) {
      throw new BadSampleException(
          Fault.BAD_RECORD, "the sample's JSON, " + JsonValues.describe(malformed));
    }
  }

  private static JsonParser open(Bytes file) throws IOException {
    JsonParser json = JsonValues.FACTORY.createParser(file.array(), file.offset(), file.length());
    json.nextToken();
    JsonValues.startObject(json, "the file");
    return json;
  }

  private static Sample read(JsonParser json, Sample bare) throws IOException {
    String id = bare.id();
    int repeat = 0;
    Long label = bare.annotations().label();
    float[][] boxes = null;
    long[] boxLabels = null;
    float[][][] keypoints = null;
    List<Segment> segments = null;
    Size frame = null;
    TargetsOn targetsOn = null;
    List<String> extra = new ArrayList<>(0);
    for (String field; (field = json.nextFieldName()) != null; ) {
      json.nextToken();
      // Beside a .cls, a label that is no number describes the class.
      if (!KNOWN.contains(field) || (field.equals(LABEL) && label != null && describes(json))) {
        extra.add(fieldText(field, json));
      } else if (!json.hasToken(JsonToken.VALUE_NULL)) {
        switch (field) {
          case ID -> id = JsonValues.text(json, ID);
          case REPEAT -> repeat = JsonValues.whole(json, REPEAT, 0);
          case LABEL -> label = label(json, label);
          case BOXES ->
              boxes =
                  JsonValues.list(json, BOXES, () -> JsonValues.numbers(json, "each box"))
                      .toArray(float[][]::new);
          case BOX_LABELS ->
              boxLabels =
                  JsonValues.list(json, BOX_LABELS, () -> JsonValues.whole(json, "a box's label"))
                      .stream()
                      .mapToLong(Long::longValue)
                      .toArray();
          case KEYPOINTS ->
              keypoints =
                  JsonValues.list(json, KEYPOINTS, () -> JsonValues.joints(json))
                      .toArray(float[][][]::new);
          case SEGMENTS -> segments = JsonValues.list(json, SEGMENTS, () -> SegmentJson.read(json));
          case TARGETS_ON -> targetsOn = targetsOn(json);
          default -> frame = JsonValues.size(json, FRAME);
        }
      }
    }
    Bytes mask = bare.annotations().mask();
    var targets =
        new Annotations(label, mask, boxes, boxLabels, keypoints, segments, frame, targetsOn);
    String others = "{" + String.join(",", extra) + "}";
    return new Sample(id, repeat, bare.picture(), targets, others, bare.members());
  }

  private static boolean describes(JsonParser json) throws IOException {
    return json.currentToken().isStructStart()
        || (json.hasToken(JsonToken.VALUE_STRING)
            && !NumberUtils.isParsable(json.getText().strip()));
  }

  private static TargetsOn targetsOn(JsonParser json) throws IOException {
    for (TargetsOn picture : TargetsOn.values()) {
      if (picture.label().equals(json.getText())) {
        return picture;
      }
    }
    throw JsonValues.expected(json, TARGETS_ON, "upright or stored");
  }

  private static long label(JsonParser json, @Nullable Long fromCls) throws IOException {
    if (describes(json)) {
      throw JsonValues.expected(
          json,
          LABEL,
          "a whole number, unless the sample has a .cls; to pass text on, rename the field");
    }
    long label = JsonValues.whole(json, LABEL);
    if (fromCls != null && fromCls != label) {
      throw JsonValues.expected(json, LABEL, fromCls + ", as in the sample's .cls");
    }
    return label;
  }

  /** The field whose value the parser is on, without spaces, and with its digits untouched. */
  private static String fieldText(String name, JsonParser json) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator copy = JsonValues.FACTORY.createGenerator(text)) {
      copy.writeStartObject();
      copy.writeFieldName(name);
      do {
        if (json.currentToken().isNumeric()) {
          copy.writeNumber(json.getText());
        } else {
          copy.copyCurrentEvent(json);
        }
      } while (!copy.getOutputContext().getParent().inRoot() && json.nextToken() != null);
    }
    return text.getBuffer().substring(1, text.getBuffer().length() - 1);
  }

  /** Everything but the label and the mask, which have members of their own. */
  static byte[] write(Sample sample) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(128);
    try (JsonGenerator json = JsonValues.FACTORY.createGenerator(bytes)) {
      json.writeStartObject();
      json.writeStringField(ID, sample.id());
      if (sample.repeat() != 0) {
        json.writeNumberField(REPEAT, sample.repeat());
      }
      writeTargets(json, sample.annotations());
      String extra = sample.extra().strip();
      String fields = extra.substring(1, extra.length() - 1);
      if (!fields.isBlank()) {
        json.flush();
        bytes.writeBytes(("," + fields).getBytes(StandardCharsets.UTF_8));
      }
      json.writeEndObject();
    } catch (IOException impossibleInMemory) {
      throw new UncheckedIOException(impossibleInMemory);
    }
    return bytes.toByteArray();
  }

  private static void writeTargets(JsonGenerator json, Annotations targets) throws IOException {
    if (targets.boxes() != null) {
      json.writeFieldName(BOXES);
      writeRows(json, Arrays.asList(targets.boxes()));
    }
    if (targets.boxLabels() != null) {
      json.writeFieldName(BOX_LABELS);
      json.writeArray(targets.boxLabels(), 0, targets.boxLabels().length);
    }
    if (targets.keypoints() != null) {
      json.writeArrayFieldStart(KEYPOINTS);
      for (float[][] joints : targets.keypoints()) {
        writeRows(json, Arrays.asList(joints));
      }
      json.writeEndArray();
    }
    if (targets.segments() != null) {
      json.writeArrayFieldStart(SEGMENTS);
      for (Segment segment : targets.segments()) {
        SegmentJson.write(json, segment);
      }
      json.writeEndArray();
    }
    if (targets.frame() != null) {
      json.writeFieldName(FRAME);
      writeSize(json, targets.frame());
    }
    if (targets.targetsOn() != null) {
      json.writeStringField(TARGETS_ON, targets.targetsOn().label());
    }
  }

  static void writeRows(JsonGenerator json, List<float[]> rows) throws IOException {
    json.writeStartArray();
    for (float[] row : rows) {
      json.writeStartArray();
      for (float value : row) {
        json.writeNumber(value);
      }
      json.writeEndArray();
    }
    json.writeEndArray();
  }

  static void writeSize(JsonGenerator json, Size size) throws IOException {
    json.writeArray(new int[] {size.height(), size.width()}, 0, 2);
  }
}
