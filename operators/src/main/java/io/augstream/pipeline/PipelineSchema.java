package io.augstream.pipeline;

import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.augstream.step.Declaration;
import io.augstream.step.Parameter;
import io.augstream.step.StepCatalog;
import io.augstream.step.StepDeclaration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.function.Failable;

/** The JSON Schema of pipeline files, for editors. The reader checks more than it can say. */
public final class PipelineSchema {
  private PipelineSchema() {}

  /** The schema, in draft 7, for the steps on the class path. */
  public static String json() {
    Map<String, Object> named = new HashMap<>();
    List<String> bare = new ArrayList<>();
    for (StepDeclaration step : StepCatalog.load().values()) {
      Map<String, Object> parameters = of(step);
      parameters.put("description", step.summary());
      named.put(step.name(), parameters);
      if (!parameters.containsKey("required")) {
        bare.add(step.name());
      }
    }
    var withParameters = new HashMap<String, Object>(Map.of("type", "object", "properties", named));
    withParameters.putAll(
        Map.of("additionalProperties", false, "minProperties", 1, "maxProperties", 1));
    Map<String, Object> schema = of(new FileSection());
    schema.put("$schema", "http://json-schema.org/draft-07/schema#");
    schema.put("title", "augstream pipeline");
    schema.put(
        "definitions",
        Map.of("step", Map.of("anyOf", List.of(Map.of("enum", bare), withParameters))));
    return print(schema);
  }

  /** The schema of a map of these parameters. */
  static Map<String, Object> of(Declaration declaration) {
    Map<String, Object> properties = new HashMap<>();
    List<String> required = new ArrayList<>();
    for (Parameter<?> parameter : declaration.parameters()) {
      Map<String, Object> property = new HashMap<>(parameter.kind().schema());
      property.put("description", parameter.doc());
      if (parameter.required()) {
        required.add(parameter.name());
      } else if (parameter.byDefault() != null) {
        property.put("default", parameter.byDefault());
      }
      properties.put(parameter.name(), property);
    }
    Map<String, Object> schema = new HashMap<>();
    schema.put("type", required.isEmpty() ? List.of("object", "null") : "object");
    schema.put("properties", properties);
    schema.put("additionalProperties", false);
    if (!required.isEmpty()) {
      schema.put("required", required);
    }
    return schema;
  }

  private static String print(Map<String, Object> schema) {
    DefaultPrettyPrinter printer =
        new DefaultPrettyPrinter(
                Separators.createDefaultInstance()
                    .withObjectFieldValueSpacing(Separators.Spacing.AFTER))
            .withObjectIndenter(new DefaultIndenter(" ", "\n"));
    var json = JsonMapper.builder().enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS).build();
    return Failable.get(() -> json.writer(printer).writeValueAsString(schema)) + "\n";
  }
}
