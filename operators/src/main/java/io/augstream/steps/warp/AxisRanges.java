package io.augstream.steps.warp;

import io.augstream.step.Kind;
import io.augstream.step.Kinds;
import io.augstream.step.Range;
import io.augstream.step.Value;
import java.util.Map;
import java.util.Set;

/** A range for each axis. The two are drawn apart, also where they are equal. */
record AxisRanges(Range x, Range y) {
  private static final Set<String> AXES = Set.of("x", "y");

  static AxisRanges both(Range range) {
    return new AxisRanges(range, range);
  }

  /** A number or range for both axes, or a map, in which a missing axis takes {@code neutral}. */
  static Kind<AxisRanges> kind(Kind<Double> end, double neutral) {
    Kind<Range> range = Kinds.rangeOrFixed(end);
    var axisSchemas = Map.of("x", range.schema(), "y", range.schema());
    Map<String, Object> schema =
        Map.of("type", "object", "properties", axisSchemas, "additionalProperties", false);
    Kind.Reader<AxisRanges> perAxis =
        (value, context) -> {
          Map<String, Value> axes = value.entries();
          if (axes == null || !AXES.containsAll(axes.keySet())) {
            return null;
          }
          Value unchanged = Value.of(neutral, value.line());
          Range x = range.read(axes.getOrDefault("x", unchanged), context);
          Range y = range.read(axes.getOrDefault("y", unchanged), context);
          return x == null || y == null ? null : new AxisRanges(x, y);
        };
    return range
        .map(AxisRanges::both)
        .or(new Kind<>("{x, y} with one for each axis", schema, perAxis));
  }
}
