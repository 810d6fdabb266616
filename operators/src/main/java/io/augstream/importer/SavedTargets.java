package io.augstream.importer;

import io.augstream.step.Kind;
import io.augstream.step.Kinds;
import io.augstream.step.Value;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** The {@code targets} section that a pipeline's box and keypoint settings come to. */
final class SavedTargets {
  private final Consumer<String> notes;
  final Map<String, Value> section = new LinkedHashMap<>();
  private final Map<String, String> seen = new HashMap<>();

  SavedTargets(Consumer<String> notes) {
    this.notes = notes;
  }

  void take(SavedTransform compose) {
    compose.only("additional_targets", "a sample has one image and one mask", Map.of(), null);
    compose.only(
        "mask_interpolation",
        "masks hold class ids, and are always sampled by nearest (0)",
        null,
        0);
    once(compose, "bbox_params").ifPresent(this::boxes);
    once(compose, "keypoint_params").ifPresent(this::keypoints);
  }

  /** Albumentations saves the outer settings again in each nested Compose. */
  private Optional<SavedTransform> once(SavedTransform compose, String argument) {
    Optional<SavedTransform> settings = compose.section(argument);
    if (settings.isPresent()) {
      String given = compose.require(argument).toString();
      if (!seen.computeIfAbsent(argument, first -> given).equals(given)) {
        throw compose.refusal(
            argument, "an earlier Compose has others, and one set holds for a whole pipeline");
      }
    }
    return settings;
  }

  private void boxes(SavedTransform saved) {
    String format =
        saved.read(
            "format", "pascal_voc", Kinds.word("pascal_voc", "coco", "yolo", "albumentations"));
    if (!format.equals("pascal_voc")) {
      notes.accept(
          "Boxes come out as x1, y1, x2, y2 in pixels, not in the 'format' "
              + format
              + ": convert them in the trainer.");
    }
    if (saved.read("label_fields", List.of(), labelFields()) > 1) {
      notes.accept(
          "Of the 'label_fields', one travels as box_labels; look the others up by box_index.");
    }
    saved.only("min_area", "boxes are not filtered by area; use 'min_width' and 'min_height'", 0);
    double side = saved.read("min_width", 0, Kinds.number(0, Kinds.MAX_SIDE));
    if (side != saved.read("min_height", 0, Kinds.number(0, Kinds.MAX_SIDE))) {
      throw saved.refusal(
          saved.has("min_height") ? "min_height" : "min_width",
          "one least side serves for 'min_width' and 'min_height'; make them equal");
    }
    rule("min_box_visibility", saved.read("min_visibility", 0, Kinds.number(0, 1)), saved);
    rule("min_box_side", side, saved);
    rule(
        "max_box_aspect",
        saved.has("max_accept_ratio")
            ? saved.read("max_accept_ratio", null, Kinds.number(1, Kinds.NO_LIMIT).orNull(0.0))
            : 0,
        saved);
    if (saved.read("check_each_transform", true, Kinds.bool())
        && section.keySet().stream().anyMatch(rule -> rule.contains("box"))) {
      notes.accept(
          "Boxes are judged once, at the end, by what all steps left of them; 'check_each_transform' judges each step's loss apart.");
    }
    // Boxes are always clipped, and dropped when nothing is left.
    saved.allow("clip", "filter_invalid_bboxes");
    saved.refuseTheRest();
  }

  /** 0 stands for no rule. */
  private void rule(String name, double limit, SavedTransform saved) {
    if (limit != 0) {
      section.put(name, Value.of(limit, saved.line));
    }
  }

  private void keypoints(SavedTransform saved) {
    saved.only(
        "format", "a keypoint is x, y and a visibility, with no angle, scale or depth", "xy");
    if (saved.read("remove_invisible", true, Kinds.bool())) {
      notes.accept(
          "A keypoint that leaves the image keeps its place in the list, with visibility 0; 'remove_invisible' drops it.");
    }
    notes.accept(
        "Albumentations swaps no joints when it mirrors. To swap left and right, list them in 'flip_pairs'.");
    section.put("flip_pairs", Value.of(List.of(), saved.line));
    // Keypoints keep their order, so their labels still fit; and they have no angle.
    saved.allow("label_fields", "angle_in_degrees", "check_each_transform");
    saved.refuseTheRest();
  }

  private static Kind<Integer> labelFields() {
    return new Kind<>(
        "a list of names",
        Map.of(),
        (value, context) -> {
          List<Value> names = value.content() == null ? List.of() : value.items();
          return names == null ? null : names.size();
        });
  }

  /** Whether the pipeline is for boxes or keypoints. */
  boolean hasPoints() {
    return !seen.isEmpty();
  }
}
