package io.augstream.jobs.augment;

import io.augstream.pipeline.Pipeline;
import io.augstream.pipeline.Pipelines;
import java.io.Serializable;

/**
 * A pipeline as it is shipped to workers.
 *
 * @param name what a record's header and the metrics call it
 * @param resolved its text, with every default filled in
 * @param statesSeed whether its file gave the seed, which that text can't tell
 */
public record NamedPipeline(String name, String resolved, boolean statesSeed)
    implements Serializable {
  public static NamedPipeline of(String name, Pipeline pipeline) {
    return new NamedPipeline(name, pipeline.resolved(), pipeline.statesSeed());
  }

  public Pipeline parse() {
    return Pipelines.parse(name, resolved);
  }
}
