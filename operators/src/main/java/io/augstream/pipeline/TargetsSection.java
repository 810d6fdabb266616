package io.augstream.pipeline;

import io.augstream.step.Arguments;
import io.augstream.step.Declaration;
import io.augstream.step.Kind;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Value;
import io.augstream.targets.TargetRules;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The file's {@code targets}. */
final class TargetsSection extends Declaration {
  private static final int MAX_JOINTS = 4096;

  private final Parameter<Integer> maskFill =
      optional(
          "mask_fill",
          Kinds.classId(),
          TargetRules.DEFAULT.maskFill(),
          "The class id of what lies outside the mask.");
  private final Parameter<Map<Integer, Integer>> maskMap =
      optional(
          "mask_map",
          idMap().orNull(Map.of()),
          null,
          "Class ids to rename before anything else. Others stay.");
  private final Parameter<Optional<List<List<Integer>>>> flipPairs =
      optional(
          "flip_pairs",
          Kinds.listOf(Kinds.listOf(Kinds.integer(0, MAX_JOINTS - 1), 2, 2), 0, MAX_JOINTS / 2)
              .where(
                  pairs ->
                      pairs.stream().flatMap(List::stream).distinct().count() == 2L * pairs.size(),
                  "a list of [left, right] joint numbers, from 0, with no joint twice"),
          "Joints that swap under a mirroring. Needed to mirror several joints; `[]` will do.");
  private final Parameter<Double> minBoxVisibility =
      optional(
          "min_box_visibility",
          Kinds.number(0, 1),
          0,
          "Drops a box with less than this share of it left.");
  private final Parameter<Double> minBoxSide =
      optional(
          "min_box_side",
          Kinds.number(0, Kinds.MAX_SIDE),
          0,
          "Drops a box with a side shorter than this, in output pixels.");
  private final Parameter<Double> maxBoxAspect =
      optional(
          "max_box_aspect",
          Kinds.number(1, Kinds.NO_LIMIT).orNull(Double.POSITIVE_INFINITY),
          null,
          "Drops a box whose long side is more than this many times its short one.");
  private final Parameter<Boolean> boxesFromMasks =
      optional(
          "boxes_from_masks",
          Kinds.bool(),
          false,
          "Makes each box the hull of what is left of its instance mask.");

  TargetRules rules(Arguments given) {
    return new TargetRules(
        given.get(maskFill),
        given.get(maskMap),
        given.get(flipPairs).orElse(null),
        given.get(minBoxVisibility),
        given.get(minBoxSide),
        given.get(maxBoxAspect),
        given.get(boxesFromMasks));
  }

  private static Kind<Map<Integer, Integer>> idMap() {
    Kind<Integer> id = Kinds.classId();
    return new Kind<>(
        "a map of old class id to new, each from 0 to " + Kinds.MAX_CLASS_ID,
        Map.of("type", "object", "additionalProperties", id.schema()),
        (value, context) -> {
          Map<String, Value> entries = value.entries();
          if (entries == null) {
            return null;
          }
          Map<Integer, Integer> renamed = new HashMap<>();
          for (Map.Entry<String, Value> entry : entries.entrySet()) {
            // JSON's keys are always text.
            int from = entry.getKey().matches("\\d{1,5}") ? Integer.parseInt(entry.getKey()) : -1;
            Integer to = id.read(entry.getValue(), context);
            if (from < 0
                || from > Kinds.MAX_CLASS_ID
                || to == null
                || renamed.put(from, to) != null) {
              return null;
            }
          }
          return Map.copyOf(renamed);
        });
  }
}
