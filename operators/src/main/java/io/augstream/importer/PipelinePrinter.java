package io.augstream.importer;

import io.augstream.step.Value;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.commons.text.WordUtils;
import org.jspecify.annotations.Nullable;

/**
 * Writes a checked pipeline as people do: a step to a line where it fits. A checked pipeline's only
 * text is the names of steps, parameters and choices, so nothing needs quotes.
 */
final class PipelinePrinter {
  private static final int WIDTH = 100;

  /** Enough for any setting, and too few to show Python's rounding errors. */
  private static final MathContext DIGITS = new MathContext(12);

  private final StringBuilder text =
      new StringBuilder(
          "# Imported from Albumentations. Settings that equal the defaults here are left out.\n");

  private PipelinePrinter() {}

  static String print(List<String> notes, Value pipeline) {
    PipelinePrinter printer = new PipelinePrinter();
    for (String note : notes) {
      printer
          .text
          .append("# - ")
          .append(WordUtils.wrap(note, WIDTH - 4, "\n#   ", false))
          .append('\n');
    }
    Objects.requireNonNull(pipeline.entries())
        .forEach((key, value) -> printer.entry("", key, value));
    return printer.text.toString();
  }

  /** Writes one key of a map after {@code lead}, which is indentation, maybe with a list's dash. */
  private void entry(String lead, String key, Value value) {
    String line = lead + key + ": " + flow(value);
    String inner = " ".repeat(lead.length() + 2);
    Map<String, Value> entries = value.entries();
    if (holdsSteps(key, value)) {
      text.append(lead).append(key).append(":\n");
      Objects.requireNonNull(value.items()).forEach(step -> step(inner + "- ", step));
    } else if (entries != null
        && (line.length() > WIDTH || holdsSteps("transforms", entries.get("transforms")))) {
      text.append(lead).append(key).append(":\n");
      // The nested steps come last, so that what belongs to their container is not lost below them.
      entries.entrySet().stream()
          .sorted(Comparator.comparing(each -> each.getKey().equals("transforms")))
          .forEach(each -> entry(inner, each.getKey(), each.getValue()));
    } else {
      text.append(line).append('\n');
    }
  }

  private void step(String lead, Value step) {
    Map<String, Value> named = step.entries();
    if (named == null) {
      text.append(lead).append(step).append('\n');
    } else {
      named.forEach((name, arguments) -> entry(lead, name, arguments));
    }
  }

  private static boolean holdsSteps(String key, @Nullable Value value) {
    List<Value> items = value == null ? null : value.items();
    return (key.equals("steps") || key.equals("transforms")) && items != null && !items.isEmpty();
  }

  /** A value on one line. */
  static String flow(Value value) {
    List<Value> items = value.items();
    if (items != null) {
      return items.stream().map(PipelinePrinter::flow).collect(Collectors.joining(", ", "[", "]"));
    }
    Map<String, Value> entries = value.entries();
    if (entries != null) {
      return entries.entrySet().stream()
          .map(each -> each.getKey() + ": " + flow(each.getValue()))
          .collect(Collectors.joining(", ", "{", "}"));
    }
    return value.content() instanceof Double real && Double.isFinite(real)
        ? new BigDecimal(real, DIGITS).stripTrailingZeros().toPlainString()
        : value.toString();
  }
}
