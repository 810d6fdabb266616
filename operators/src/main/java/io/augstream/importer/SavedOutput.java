package io.augstream.importer;

import io.augstream.step.Kind;
import io.augstream.step.Kinds;
import io.augstream.step.Value;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** The {@code output} section that a pipeline's Normalize, ToFloat and ToTensorV2 come to. */
final class SavedOutput {
  static final Set<String> TRANSFORMS = Set.of("Normalize", "ToFloat", "ToTensorV2");

  private static final Kind<List<Double>> NUMBERS =
      Kinds.perChannel(Kinds.number(-Kinds.NO_LIMIT, Kinds.NO_LIMIT));

  final Map<String, Value> section = new LinkedHashMap<>();
  private final double[] mean = {0, 0, 0};
  private final double[] std = {1, 1, 1};
  private boolean hasLayout;

  void take(SavedTransform saved) {
    if (saved.chance(1) != 1) {
      throw saved.refusal("p", "every sample has the same output; set it to 1");
    }
    switch (saved.name) {
      case "Normalize" -> {
        saved.only(
            "normalization",
            "only fixed means and deviations ('standard') are supported",
            "standard");
        normalize(
            saved,
            saved.read("mean", List.of(0.485, 0.456, 0.406), NUMBERS),
            saved.read(
                "std",
                List.of(0.229, 0.224, 0.225),
                Kinds.perChannel(Kinds.positive(Kinds.NO_LIMIT))),
            saved.read("max_pixel_value", 255, Kinds.positive(Kinds.NO_LIMIT)));
      }
      case "ToFloat" ->
          normalize(
              saved,
              List.of(0.0, 0.0, 0.0),
              List.of(1.0, 1.0, 1.0),
              saved.read("max_value", 255, Kinds.positive(Kinds.NO_LIMIT).orNull(255.0)));
      default -> {
        // A mask has no channel axis to move.
        saved.allow("transpose_mask");
        hasLayout = true;
      }
    }
  }

  /** Follows what came before with {@code (x - offsets * unit) / (scales * unit)}. */
  private void normalize(
      SavedTransform saved, List<Double> offsets, List<Double> scales, double unit) {
    double share = isNormalized() ? unit : unit / 255;
    for (int channel = 0; channel < 3; channel++) {
      mean[channel] += std[channel] * offsets.get(channel) * share;
      std[channel] *= scales.get(channel) * share;
    }
    section.put("dtype", Value.of("float32", saved.line));
    section.put("mean", Value.of(Arrays.stream(mean).boxed().toList(), saved.line));
    section.put("std", Value.of(Arrays.stream(std).boxed().toList(), saved.line));
  }

  /** Takes a transform's {@code fill}, which after Normalize is in normalized units. */
  Object fill(SavedTransform saved) {
    List<Double> given = saved.read("fill", 0, NUMBERS);
    if (!isNormalized()) {
      return saved.take("fill", 0);
    }
    if (given.stream().allMatch(value -> value == 0)) {
      return "mean";
    }
    List<Long> levels =
        IntStream.range(0, 3)
            .mapToObj(
                channel -> Math.round(255 * (mean[channel] + std[channel] * given.get(channel))))
            .toList();
    if (Collections.min(levels) < 0 || Collections.max(levels) > 255) {
      throw saved.refusal("fill", "after Normalize, no pixel has that value");
    }
    return levels;
  }

  boolean isNormalized() {
    return !section.isEmpty();
  }

  boolean hasLayout() {
    return hasLayout;
  }
}
