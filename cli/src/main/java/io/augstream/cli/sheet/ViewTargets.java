package io.augstream.cli.sheet;

import io.augstream.sample.Tensor;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A sample's tensors, as seen from one of its views. */
record ViewTargets(Map<String, Tensor> byName, String suffix) {
  @Nullable Tensor get(String name) {
    return byName.getOrDefault(name + suffix, byName.get(name));
  }

  /** The view's label or mix of labels, as text; empty with none. */
  String labelText() {
    Tensor labels = get("mixed_labels");
    Tensor weights = get("mixed_weights");
    if (labels == null || weights == null) {
      Tensor label = get("label");
      return label == null ? "" : "[" + (long) label.get(0) + "] ";
    }
    StringJoiner text = new StringJoiner(", ", "[", "] ");
    for (int i = 0; i < labels.elements(); i++) {
      text.add(String.format(Locale.ROOT, "%d: %.2f", (long) labels.get(i), weights.get(i)));
    }
    return text.toString();
  }
}
