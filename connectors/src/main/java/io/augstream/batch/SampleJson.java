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
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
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
  private static final Set<String> KNOWN =
      Set.of(ID, REPEAT, LABEL, BOXES, BOX_LABELS, KEYPOINTS, SEGMENTS, FRAME);

  private SampleJson() {}

  /** The id alone, if the file is well formed as far as that. */
  static Optional<String> id(Bytes file) {
    try (JsonParser json = open(file)) {
      for (String field; (field = JsonValues.nextField(json)) != null; json.skipChildren()) {
        if (field.equals(ID)) {
          return Optional.of(JsonValues.text(json, ID));
        }
      }
      return Optional.empty();
    } catch (IOException malformed) {
      return Optional.empty();
    }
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
    List<String> extra = new ArrayList<>(0);
    for (String field; (field = json.nextFieldName()) != null; ) {
      if (!KNOWN.contains(field)) {
        extra.add(fieldText(json));
      } else if (json.nextToken() != JsonToken.VALUE_NULL) {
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
          default -> frame = JsonValues.size(json, FRAME);
        }
      }
    }
    return new Sample(
        id,
        repeat,
        bare.picture(),
        new Annotations(
            label, bare.annotations().mask(), boxes, boxLabels, keypoints, segments, frame),
        extra.isEmpty() ? Sample.NO_EXTRA : "{" + String.join(",", extra) + "}");
  }

  private static long label(JsonParser json, @Nullable Long fromCls) throws IOException {
    long label = JsonValues.whole(json, LABEL);
    if (fromCls != null && fromCls != label) {
      throw JsonValues.expected(json, LABEL, fromCls + ", as in the sample's .cls");
    }
    return label;
  }

  /** The field that the parser is on, without spaces, and with its numbers' digits untouched. */
  private static String fieldText(JsonParser json) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator copy = JsonValues.FACTORY.createGenerator(text)) {
      copy.writeStartObject();
      copy.copyCurrentEvent(json);
      do {
        if (json.nextToken().isNumeric()) {
          copy.writeNumber(json.getText());
        } else {
          copy.copyCurrentEvent(json);
        }
      } while (!copy.getOutputContext().getParent().inRoot());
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
