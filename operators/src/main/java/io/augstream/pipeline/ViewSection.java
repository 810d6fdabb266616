package io.augstream.pipeline;

import io.augstream.step.Declaration;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Step;
import java.util.List;

/** One entry of the file's {@code views}. */
final class ViewSection extends Declaration {
  static final int MAX_VIEWS = 256;

  final Parameter<Integer> count =
      optional("count", Kinds.integer(1, MAX_VIEWS), 1, "How many such views, each drawn afresh.");
  final Parameter<List<Step>> steps =
      optional(
          "steps", Kinds.steps(), List.of(), "The view's own steps, which follow the pipeline's.");
}
