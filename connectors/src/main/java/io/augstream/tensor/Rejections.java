package io.augstream.tensor;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.augstream.sample.Outcome;

/** The form of a rejection, on a topic and in {@code rejected.jsonl} alike. */
public final class Rejections {
  private Rejections() {}

  /** A fresh object, to which a caller may add fields. */
  public static ObjectNode json(Outcome.Rejected rejected) {
    return JsonNodeFactory.instance
        .objectNode()
        .put("id", rejected.id())
        .put("reason", rejected.reason())
        .put("fault", rejected.fault().label());
  }
}
