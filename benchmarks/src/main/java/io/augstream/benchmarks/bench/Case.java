package io.augstream.benchmarks.bench;

import com.fasterxml.jackson.databind.JsonNode;
import io.augstream.batch.Batching;
import io.augstream.benchmarks.input.InputForm;
import io.augstream.pipeline.Pipeline;
import io.augstream.pipeline.Pipelines;
import io.augstream.sample.Limits;
import org.jspecify.annotations.Nullable;

/**
 * One workload, which every engine is timed on.
 *
 * @param pipeline the pipeline's name
 * @param resolved the pipeline with every default filled in
 * @param point where the case lies on a sweep; null for a bank's own case
 */
public record Case(
    String pipeline,
    String bank,
    String group,
    JsonNode resolved,
    InputForm input,
    Batching batching,
    int threads,
    @Nullable Point point) {

  public record Point(Sweep sweep, int value) {}

  /** Unique within a run. */
  public String name() {
    return point == null
        ? pipeline
        : pipeline + " [" + point.sweep.label() + " " + point.value + "]";
  }

  public Limits limits() {
    return batching.limits();
  }

  public Pipeline parse() {
    return Pipelines.parse(pipeline, resolved.toString());
  }
}
