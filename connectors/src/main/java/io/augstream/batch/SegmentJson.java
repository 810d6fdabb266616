package io.augstream.batch;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.augstream.image.Size;
import io.augstream.sample.Segment;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** An object's outline as COCO writes it: polygons, or run lengths as a list or as packed text. */
public final class SegmentJson {
  private SegmentJson() {}

  public static Segment read(JsonParser json) throws IOException {
    if (json.isExpectedStartObjectToken()) {
      return runs(json);
    }
    JsonValues.startList(json, "a segment");
    List<float[]> polygons = new ArrayList<>(1);
    if (json.nextToken().isNumeric()) {
      polygons.add(JsonValues.restOfNumbers(json, "a polygon"));
    } else {
      for (; !json.hasToken(JsonToken.END_ARRAY); json.nextToken()) {
        polygons.add(JsonValues.numbers(json, "a polygon"));
      }
    }
    polygons.removeIf(polygon -> polygon.length == 0);
    return new Segment.Polygons(polygons);
  }

  static void write(JsonGenerator json, Segment segment) throws IOException {
    if (segment instanceof Segment.Runs runs) {
      json.writeStartObject();
      json.writeFieldName("size");
      SampleJson.writeSize(json, runs.size());
      json.writeFieldName("counts");
      json.writeArray(runs.counts(), 0, runs.counts().length);
      json.writeEndObject();
    } else {
      SampleJson.writeRows(json, ((Segment.Polygons) segment).polygons());
    }
  }

  private static Segment runs(JsonParser json) throws IOException {
    Size size = null;
    int[] counts = null;
    for (String field; (field = JsonValues.nextField(json)) != null; ) {
      switch (field) {
        case "size" -> size = JsonValues.size(json, "a segment's size");
        case "counts" -> counts = json.hasToken(JsonToken.VALUE_STRING) ? unpack(json) : list(json);
        default -> json.skipChildren();
      }
    }
    if (size == null || counts == null) {
      throw JsonValues.expected(json, "a segment", "polygons, or an object with size and counts");
    }
    return new Segment.Runs(size, counts);
  }

  private static int[] list(JsonParser json) throws IOException {
    return JsonValues.list(json, "counts", () -> JsonValues.whole(json, "a run's length", 0))
        .stream()
        .mapToInt(Integer::intValue)
        .toArray();
  }

  /**
   * Each character, less 48, holds five bits of a signed number, lowest first, and a sixth that
   * says more follow. From the fourth on, a number is the change from the run two before.
   */
  private static int[] unpack(JsonParser json) throws IOException {
    String text = json.getText();
    int[] counts = new int[text.length()];
    int count = 0;
    long value = 0;
    int bits = 0;
    for (int i = 0; i < text.length(); i++) {
      int group = text.charAt(i) - '0';
      if (group < 0 || group > 0x3F || bits > Integer.SIZE) {
        throw notPacked(json);
      }
      value |= (group & 0x1FL) << bits;
      bits += 5;
      if ((group & 0x20) == 0) {
        long run = (value << -bits >> -bits) + (count > 2 ? counts[count - 2] : 0);
        if (run < 0 || run > Integer.MAX_VALUE) {
          throw notPacked(json);
        }
        counts[count++] = (int) run;
        value = 0;
        bits = 0;
      }
    }
    if (bits != 0) {
      throw notPacked(json);
    }
    return Arrays.copyOf(counts, count);
  }

  private static IOException notPacked(JsonParser json) {
    return JsonValues.expected(json, "counts", "run lengths, listed or packed as COCO packs them");
  }
}
