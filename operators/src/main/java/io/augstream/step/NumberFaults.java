package io.augstream.step;

import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Says which number keeps a value from being of a kind, and why. It goes by the kind's schema,
 * which has every bound, also those that a description leaves out.
 */
final class NumberFaults {
  private NumberFaults() {}

  /** The first fault, as in "7 is above the limit of 1"; empty if no number alone is at fault. */
  static Optional<String> find(Value value, Map<String, Object> schema) {
    return faults(value, alternatives(schema).toList()).findFirst();
  }

  private static Stream<String> faults(Value value, List<Map<?, ?>> schemas) {
    List<Value> items = value.items();
    Map<String, Value> entries = value.entries();
    if (items != null) {
      return items.stream().flatMap(item -> faults(item, within(schemas, "items")));
    }
    if (entries != null) {
      return entries.entrySet().stream()
          .flatMap(entry -> faults(entry.getValue(), ofEntry(schemas, entry.getKey())));
    }
    List<Map<?, ?>> bounded =
        schemas.stream()
            .filter(each -> each.containsKey("minimum") && each.containsKey("maximum"))
            .toList();
    return value.content() instanceof Number number && !bounded.isEmpty()
        ? fault(number, bounded).stream()
        : Stream.empty();
  }

  private static Optional<String> fault(Number number, List<Map<?, ?>> schemas) {
    double real = number.doubleValue();
    BigDecimal least = bounds(schemas, "minimum").min(Comparator.naturalOrder()).orElseThrow();
    BigDecimal most = bounds(schemas, "maximum").max(Comparator.naturalOrder()).orElseThrow();
    if (Double.isNaN(real)) {
      return Optional.of("NaN is not a number");
    }
    if (real > most.doubleValue()) {
      return Optional.of(number + " is above the limit of " + most.toPlainString());
    }
    if (real < least.doubleValue()) {
      return Optional.of(number + " is below the limit of " + least.toPlainString());
    }
    return real != Math.rint(real)
            && schemas.stream().allMatch(s -> "integer".equals(s.get("type")))
        ? Optional.of(number + " is not a whole number")
        : Optional.empty();
  }

  private static Stream<BigDecimal> bounds(List<Map<?, ?>> schemas, String key) {
    return schemas.stream().map(schema -> new BigDecimal(String.valueOf(schema.get(key))));
  }

  private static List<Map<?, ?>> ofEntry(List<Map<?, ?>> schemas, String name) {
    return Stream.concat(
            within(within(schemas, "properties"), name).stream(),
            within(schemas, "additionalProperties").stream())
        .toList();
  }

  private static List<Map<?, ?>> within(List<Map<?, ?>> schemas, String key) {
    return schemas.stream()
        .map(schema -> schema.get(key))
        .filter(Objects::nonNull)
        .flatMap(NumberFaults::alternatives)
        .toList();
  }

  private static Stream<Map<?, ?>> alternatives(Object schema) {
    if (!(schema instanceof Map<?, ?> map)) {
      return Stream.empty();
    }
    return map.get("anyOf") instanceof List<?> options
        ? options.stream().flatMap(NumberFaults::alternatives)
        : Stream.of(map);
  }
}
