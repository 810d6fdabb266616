package io.augstream.batch;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.augstream.image.Size;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.function.FailableConsumer;
import org.apache.commons.lang3.function.FailableRunnable;
import org.apache.commons.lang3.function.FailableSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads annotations' values from a stream of JSON, so that large files need no tree. Each method
 * starts on a value's first token, ends on its last, and names {@code what} if it is of another
 * kind.
 */
public final class JsonValues {
  /** Takes Python's NaN and hand-written comments and commas, but no repeated key. */
  public static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(
              JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
              JsonReadFeature.ALLOW_JAVA_COMMENTS,
              JsonReadFeature.ALLOW_TRAILING_COMMA)
          .enable(
              StreamReadFeature.STRICT_DUPLICATE_DETECTION,
              StreamReadFeature.USE_FAST_DOUBLE_PARSER)
          .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
          .build();

  private JsonValues() {}

  /** Well-formed JSON that holds the wrong thing, so that the rest can still be read. */
  private static final class WrongKind extends JsonParseException {

    private WrongKind(JsonParser json, String message) {
      super(json, message, json.currentTokenLocation());
    }
  }

  public static JsonParseException expected(JsonParser json, String what, String kind) {
    return new WrongKind(json, what + " must be " + kind);
  }

  /**
   * Reads an object's fields, and goes on past those of the wrong kind. Returns what was wrong with
   * the first such, if there is one.
   */
  public static @Nullable String fields(
      JsonParser json, String what, FailableConsumer<String, IOException> reader)
      throws IOException {
    if (!json.isExpectedStartObjectToken()) {
      return attempt(json, () -> startObject(json, what));
    }
    String flaw = null;
    for (String name; (name = nextField(json)) != null; ) {
      String field = name;
      String wrong = attempt(json, () -> reader.accept(field));
      flaw = flaw == null ? wrong : flaw;
    }
    return flaw;
  }

  /**
   * Ends on the value's last token in any case, and returns what was wrong with it, if anything.
   */
  public static @Nullable String attempt(JsonParser json, FailableRunnable<IOException> reader)
      throws IOException {
    int depth =
        json.getParsingContext().getNestingDepth() - (json.currentToken().isStructStart() ? 1 : 0);
    String flaw = null;
    try {
      reader.run();
    } catch (WrongKind wrong) {
      flaw = describe(wrong);
    }
    while (json.getParsingContext().getNestingDepth() > depth) {
      json.nextToken();
    }
    return flaw;
  }

  public static void startObject(JsonParser json, String what) throws IOException {
    if (!json.isExpectedStartObjectToken()) {
      throw expected(json, what, "an object");
    }
  }

  /** Moves to the value of the object's next field that is not null, and returns its name. */
  public static @Nullable String nextField(JsonParser json) throws IOException {
    String name = json.nextFieldName();
    while (name != null && json.nextToken() == JsonToken.VALUE_NULL) {
      name = json.nextFieldName();
    }
    return name;
  }

  public static <T> List<T> list(
      JsonParser json, String what, FailableSupplier<T, IOException> element) throws IOException {
    startList(json, what);
    List<T> list = new ArrayList<>();
    while (json.nextToken() != JsonToken.END_ARRAY) {
      list.add(element.get());
    }
    return list;
  }

  /** A string, or a number as it was written. */
  public static String text(JsonParser json, String what) throws IOException {
    if (!json.hasToken(JsonToken.VALUE_STRING) && !json.currentToken().isNumeric()) {
      throw expected(json, what, "text or a number");
    }
    return json.getText();
  }

  /** Also takes 3.0 and "3", as exporters write them. */
  public static long whole(JsonParser json, String what) throws IOException {
    if (json.hasToken(JsonToken.VALUE_NUMBER_INT)) {
      return json.getLongValue();
    }
    try {
      return new BigDecimal(json.getText().strip()).longValueExact();
    } catch (NumberFormatException | ArithmeticException notWhole) {
      throw expected(json, what, "a whole number");
    }
  }

  public static int whole(JsonParser json, String what, int least) throws IOException {
    long value = whole(json, what);
    if (value < least || value > Integer.MAX_VALUE) {
      throw expected(json, what, "from " + least + " to " + Integer.MAX_VALUE);
    }
    return (int) value;
  }

  /** JavaScript writes NaN as null. Either rejects one sample later, and not a whole COCO file. */
  private static float number(JsonParser json, String what) throws IOException {
    if (json.hasToken(JsonToken.VALUE_NULL)) {
      return Float.NaN;
    }
    try {
      return json.currentToken().isNumeric()
          ? json.getFloatValue()
          : Float.parseFloat(json.getText());
    } catch (NumberFormatException notANumber) {
      throw expected(json, what, "made of numbers");
    }
  }

  public static float[] numbers(JsonParser json, String what) throws IOException {
    startList(json, what);
    json.nextToken();
    return restOfNumbers(json, what);
  }

  /** As {@link #numbers}, starting on the list's first element. */
  static float[] restOfNumbers(JsonParser json, String what) throws IOException {
    float[] values = new float[16];
    int count = 0;
    for (; !json.hasToken(JsonToken.END_ARRAY); json.nextToken()) {
      if (count == values.length) {
        values = Arrays.copyOf(values, 2 * count);
      }
      values[count++] = number(json, what);
    }
    return Arrays.copyOf(values, count);
  }

  /** One object's joints: [[x, y, visibility], ...], or COCO's flat list of the same numbers. */
  public static float[][] joints(JsonParser json) throws IOException {
    String what = "an object's keypoints";
    startList(json, what);
    if (json.nextToken() != JsonToken.START_ARRAY) {
      float[] flat = restOfNumbers(json, what);
      if (flat.length % 3 != 0) {
        throw expected(json, what, "x, y and visibility for each joint");
      }
      float[][] joints = new float[flat.length / 3][];
      Arrays.setAll(joints, i -> Arrays.copyOfRange(flat, 3 * i, 3 * i + 3));
      return joints;
    }
    List<float[]> joints = new ArrayList<>();
    do {
      joints.add(numbers(json, what));
    } while (json.nextToken() != JsonToken.END_ARRAY);
    return joints.toArray(float[][]::new);
  }

  /** [height, width], as COCO and pipeline files write sizes. */
  static Size size(JsonParser json, String what) throws IOException {
    List<Integer> extents = list(json, what, () -> whole(json, what, 1));
    if (extents.size() != 2) {
      throw expected(json, what, "[height, width]");
    }
    return new Size(extents.get(1), extents.get(0));
  }

  public static void startList(JsonParser json, String what) throws IOException {
    if (!json.isExpectedStartArrayToken()) {
      throw expected(json, what, "a list");
    }
  }

  /** What is wrong with some JSON, and where. */
  public static String describe(IOException error) {
    if (error instanceof JsonProcessingException bad && bad.getLocation() != null) {
      String problem =
          bad.getOriginalMessage().replaceFirst(" \\((start marker|for \\w+ starting) at .*", "");
      var at = bad.getLocation();
      return "line %s, column %s: %s".formatted(at.getLineNr(), at.getColumnNr(), problem);
    }
    return FileErrors.describe(error);
  }
}
