package io.augstream.jobs.augment;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.augstream.pipeline.Pipeline;
import java.util.List;

/** What a loader is told of a job's pipelines, so that it can choose one, and a seed. */
final class PipelineList {
  private PipelineList() {}

  static byte[] json(List<NamedPipeline> pipelines) {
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
    return root.toString().getBytes(UTF_8);
  }
}
