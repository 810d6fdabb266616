package io.augstream.pipeline;

import io.augstream.step.Declaration;
import io.augstream.step.Kind;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Value;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The file's top level. Its parts stay unread here, since steps depend on the output. */
final class FileSection extends Declaration {
  final OutputSection outputSection = new OutputSection();
  final TargetsSection targetsSection = new TargetsSection();
  final ViewSection viewSection = new ViewSection();

  final Parameter<Long> seed =
      optional(
          "seed",
          new Kind<>(
              "a whole number that fits 64 bits with its sign",
              Map.of("type", "integer"),
              (value, context) -> value.content() instanceof Long given ? given : null),
          0,
          "With the epoch and a sample's id, it decides every draw.");
  final Parameter<Boolean> reorder =
      optional(
          "reorder",
          Kinds.word("none", "pointwise").map("pointwise"::equals),
          "none",
          "With `pointwise`, colour steps may move past geometry, for fewer resamples.");
  final Parameter<Value> steps =
      required(
          "steps",
          unread(Kinds.steps().description(), Kinds.steps().schema(), FileSection::isSteps),
          "What is done to each image, in order.");
  final Parameter<Value> views =
      optional(
          "views",
          unread(
              "a whole number from 1 to " + ViewSection.MAX_VIEWS + ", or a list of {count, steps}",
              Map.of(
                  "anyOf",
                  List.of(
                      viewSection.count.kind().schema(),
                      Map.of(
                          "type",
                          "array",
                          "minItems",
                          1,
                          "items",
                          PipelineSchema.of(viewSection)))),
              FileSection::isViews),
          1,
          "N draws `steps` afresh N times. A list draws `steps` once, then each view's own.");
  final Parameter<Value> targets =
      optional(
          "targets",
          unread("a map", PipelineSchema.of(targetsSection), value -> true),
          null,
          "How masks, boxes and keypoints are treated.");
  final Parameter<Value> output =
      optional(
          "output",
          unread("a map", PipelineSchema.of(outputSection), value -> true),
          null,
          "The form of the image tensor.");

  private static Kind<Value> unread(
      String description, Map<String, Object> schema, Predicate<Value> fits) {
    return new Kind<>(description, schema, (value, context) -> fits.test(value) ? value : null);
  }

  private static boolean isSteps(Value value) {
    List<Value> items = value.items();
    return items != null && items.size() <= Kinds.MAX_STEPS;
  }

  private static boolean isViews(Value value) {
    List<Value> items = value.items();
    return items != null
        ? !items.isEmpty()
        : value.content() instanceof Long count && count >= 1 && count <= ViewSection.MAX_VIEWS;
  }
}
