package io.augstream.jobs.augment;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.augstream.pipeline.Pipeline;
import io.augstream.pipeline.Pipelines;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.List;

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

  /** What a loader is told of a job's pipelines, so that it can choose one, and a seed. */
  static byte[] describe(List<NamedPipeline> pipelines) {
    ObjectNode root = JsonNodeFactory.instance.objectNode();
    ArrayNode entries = root.putArray("pipelines");
    for (NamedPipeline named : pipelines) {
      Pipeline pipeline = named.parse();
      ObjectNode entry =
          entries.addObject().put("name", named.name()).put("digest", pipeline.digest());
      if (named.statesSeed()) {
        entry.put("seed", pipeline.seed());
      }
    }
    return root.toString().getBytes(StandardCharsets.UTF_8);
  }
}
