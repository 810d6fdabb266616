package io.augstream.jobs.ab;

import io.augstream.pipeline.Pipeline;
import io.augstream.pipeline.Pipelines;
import java.io.Serializable;

/** One arm of the comparison. */
public record ArmSpec(String pipeline, String engine, String resolvedPipeline)
    implements Serializable {
  public static ArmSpec of(Pipeline pipeline, String engine) {
    return new ArmSpec(pipeline.name(), engine, pipeline.resolved());
  }

  Pipeline parse() {
    return Pipelines.parse(pipeline, resolvedPipeline);
  }
}
