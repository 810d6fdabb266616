package io.augstream.pipeline;

import io.augstream.image.PixelFormat;
import io.augstream.sample.DType;
import io.augstream.sample.Output;
import io.augstream.step.Arguments;
import io.augstream.step.Declaration;
import io.augstream.step.Kind;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Step;
import io.augstream.step.Value;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The file's top level. Its parts stay unread here, since steps depend on the output. */
final class FileSection extends Declaration {
  static final int MAX_VIEWS = 256;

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
              "a whole number from 1 to " + MAX_VIEWS + ", or a list of {count, steps}",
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
        : value.content() instanceof Long count && count >= 1 && count <= MAX_VIEWS;
  }

  /** One entry of the file's {@code views}. */
  static final class ViewSection extends Declaration {

    final Parameter<Integer> count =
        optional(
            "count", Kinds.integer(1, MAX_VIEWS), 1, "How many such views, each drawn afresh.");
    final Parameter<List<Step>> steps =
        optional(
            "steps",
            Kinds.steps(),
            List.of(),
            "The view's own steps, which follow the pipeline's.");
  }

  /** The file's {@code output}. */
  static final class OutputSection extends Declaration {
    private final Parameter<DType> dtype =
        optional(
            "dtype",
            Kinds.choice(DType.UINT8, DType.FLOAT32, DType.FLOAT16, DType.BFLOAT16),
            "uint8",
            "The image tensor's type. Floats are `(level / 255 - mean) / std`.");
    private final Parameter<Output.Layout> layout =
        optional("layout", Kinds.choice(Output.Layout.values()), "chw", "The order of its axes.");
    private final Parameter<List<Double>> mean =
        optional(
            "mean",
            Kinds.perChannel(Kinds.number(0, 1).described("a level over 255, from 0 to 1")),
            List.of(0, 0, 0),
            "Subtracted from each channel. With uint8 it travels as metadata.");
    private final Parameter<List<Double>> std =
        optional(
            "std",
            Kinds.perChannel(Kinds.number(1e-4, 255)),
            List.of(1, 1, 1),
            "Divides each channel. With uint8 it travels as metadata.");

    Output output(Arguments given) {
      return new Output(
          PixelFormat.RGB8, given.get(dtype), given.get(layout), given.get(mean), given.get(std));
    }
  }
}
