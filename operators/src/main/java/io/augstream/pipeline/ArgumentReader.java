package io.augstream.pipeline;

import io.augstream.sample.Output;
import io.augstream.step.Arguments;
import io.augstream.step.Chance;
import io.augstream.step.Declaration;
import io.augstream.step.Kind;
import io.augstream.step.Parameter;
import io.augstream.step.StepCatalog;
import io.augstream.step.StepDeclaration;
import io.augstream.step.Value;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Checks the maps of one file against declarations, and keeps what each resolves to. */
final class ArgumentReader implements Kind.Context {
  private final String file;
  private final Map<String, StepDeclaration> catalog = StepCatalog.load();
  private final IdentityHashMap<Value, Object> resolved = new IdentityHashMap<>();
  private Output output = Output.RGB;

  ArgumentReader(String file) {
    this.file = file;
  }

  @Override
  public Output output() {
    return output;
  }

  /** Steps read from now on take their {@code mean} from this. */
  void use(Output given) {
    output = given;
  }

  PipelineException refusal(Value at, String problem) {
    return new PipelineException(file, at.line(), problem);
  }

  @Override
  public Chance step(Value value) {
    Map.Entry<String, Value> named = named(value);
    String name = named.getKey();
    StepDeclaration declaration = catalog.get(name);
    if (declaration == null) {
      throw refusal(value, Spelling.unknownStep(name, catalog.keySet()));
    }
    Arguments arguments = read(name, declaration, named.getValue());
    resolved.put(value, Collections.singletonMap(name, resolve(named.getValue())));
    try {
      return declaration.create(arguments);
    } catch (IllegalArgumentException e) {
      throw refusal(value, name + ": " + e.getMessage());
    }
  }

  private Map.Entry<String, Value> named(Value step) {
    if (step.content() instanceof String name) {
      return Map.entry(name, new Value(null, step.line()));
    }
    Map<String, Value> entries = step.entries();
    if (entries == null || entries.isEmpty()) {
      throw refusal(
          step, "a step must be a name, or 'name: {parameters}', got " + Spelling.shown(step));
    }
    if (entries.size() > 1) {
      throw refusal(
          step,
          "a step has one name, got %s; indent parameters under the name, and start each step with '-'"
              .formatted(Spelling.shown(String.join(", ", entries.keySet()))));
    }
    return entries.entrySet().iterator().next();
  }

  /** Reads a map of parameters, or null for none. {@code owner} names it in messages. */
  Arguments read(String owner, Declaration declaration, Value given) {
    List<Parameter<?>> parameters = declaration.parameters();
    List<String> names = parameters.stream().map(Parameter::name).toList();
    Map<String, Value> entries = given.content() == null ? Map.of() : given.entries();
    if (entries == null) {
      throw refusal(
          given,
          "%s takes a map with keys among %s, got %s"
              .formatted(owner, String.join(", ", names), Spelling.shown(given)));
    }
    entries.forEach(
        (key, value) -> {
          if (!names.contains(key)) {
            String hint =
                key.contains(":")
                    ? "; put a space after the colon"
                    : Spelling.suggestion(key, names);
            throw refusal(value, "unknown key '" + Spelling.shown(key) + "' in " + owner + hint);
          }
        });
    Map<String, Object> values = new HashMap<>();
    Map<String, Value> filled = new LinkedHashMap<>();
    for (Parameter<?> parameter : parameters) {
      Value value = entries.get(parameter.name());
      if (value == null && parameter.required()) {
        throw refusal(
            given,
            "%s needs '%s': %s".formatted(owner, parameter.name(), parameter.kind().description()));
      }
      value = value == null ? Value.of(parameter.byDefault(), given.line()) : value;
      values.put(parameter.name(), check(owner, parameter, value));
      filled.put(parameter.name(), value);
    }
    resolved.put(given, new Filled(filled));
    return new Checked(values, output);
  }

  private Object check(String owner, Parameter<?> parameter, Value value) {
    Kind<?> kind = parameter.kind();
    Object read = kind.read(value, this);
    if (read == null) {
      String got = Spelling.shown(value) + kind.cause(value);
      if (value.content() instanceof String word) {
        got = Spelling.shown("'" + word + "'");
        got += kind.words().isEmpty() ? ", which is text" : Spelling.suggestion(word, kind.words());
      }
      throw refusal(
          value,
          "'%s' in %s must be %s; got %s"
              .formatted(parameter.name(), owner, kind.description(), got));
    }
    return read;
  }

  /** The value as plain maps and lists, with the defaults of all that was read filled in. */
  @Nullable Object resolve(Value value) {
    Object known = resolved.get(value);
    if (known != null) {
      return known instanceof Filled filled ? resolve(filled.entries()) : known;
    }
    List<Value> items = value.items();
    if (items != null) {
      return items.stream().map(this::resolve).toList();
    }
    Map<String, Value> entries = value.entries();
    return entries == null ? value.content() : resolve(new TreeMap<>(entries));
  }

  private Map<String, @Nullable Object> resolve(Map<String, Value> entries) {
    Map<String, @Nullable Object> plain = new LinkedHashMap<>();
    entries.forEach((key, value) -> plain.put(key, resolve(value)));
    return plain;
  }

  /** A map of parameters, in the declared order and with its defaults. */
  private record Filled(Map<String, Value> entries) {}

  private record Checked(Map<String, Object> values, Output output) implements Arguments {
    @Override
    @SuppressWarnings("unchecked") // Each value was read by its own parameter's kind.
    public <T> T get(Parameter<T> parameter) {
      return (T) Objects.requireNonNull(values.get(parameter.name()), parameter.name());
    }
  }
}
