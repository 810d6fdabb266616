package io.augstream.step;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A piece of a pipeline file.
 *
 * @param content null, or a Boolean, Long, Double or String, a list of values, or a map from text
 *     to values. A whole number is always a Long.
 * @param line counted from 1
 */
public record Value(@Nullable Object content, int line) {
  /** The value that plain Java numbers, text, booleans and lists stand for. */
  public static Value of(@Nullable Object plain, int line) {
    if (plain instanceof List<?> list) {
      return new Value(list.stream().map(item -> of(item, line)).toList(), line);
    }
    if (plain instanceof Number number && !(plain instanceof Long)) {
      double real = number.doubleValue();
      boolean whole = real == Math.rint(real) && Math.abs(real) < 0x1p53;
      return whole ? new Value((long) real, line) : new Value(real, line);
    }
    return new Value(plain, line);
  }

  /** The items, if this is a list. */
  @SuppressWarnings("unchecked")
  public @Nullable List<Value> items() {
    return content instanceof List ? (List<Value>) content : null;
  }

  /** The entries in the order written, if this is a map. */
  @SuppressWarnings("unchecked")
  public @Nullable Map<String, Value> entries() {
    return content instanceof Map ? (Map<String, Value>) content : null;
  }

  /** As it would be written on one line of a file. */
  @Override
  public String toString() {
    Map<String, Value> entries = entries();
    return entries == null
        ? String.valueOf(content)
        : entries.entrySet().stream()
            .map(entry -> entry.getKey() + ": " + entry.getValue())
            .collect(Collectors.joining(", ", "{", "}"));
  }
}
