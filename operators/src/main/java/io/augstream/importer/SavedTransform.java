package io.augstream.importer;

import static io.augstream.pipeline.Spelling.shown;

import io.augstream.pipeline.PipelineException;
import io.augstream.sample.Output;
import io.augstream.step.Chance;
import io.augstream.step.Kind;
import io.augstream.step.Kinds;
import io.augstream.step.Value;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** One saved transform's arguments. It knows which were taken, so that none is dropped unseen. */
final class SavedTransform {
  private static final String CLASS = "__class_fullname__";

  /** The kinds that are read here are plain values, which depend on nothing else in a file. */
  private static final Kind.Context PLAIN =
      new Kind.Context() {
        @Override
        public Output output() {
          return Output.RGB;
        }

        @Override
        public Chance step(Value value) {
          throw new IllegalStateException("a saved transform holds no step of ours");
        }
      };

  private final String file;
  final String name;
  final int line;
  private final Map<String, Value> arguments;
  private final Set<String> taken = new HashSet<>();

  private SavedTransform(String file, String name, int line, Map<String, Value> arguments) {
    this.file = file;
    this.name = name;
    this.line = line;
    this.arguments = arguments;
  }

  static SavedTransform transform(String file, Value value) {
    Map<String, Value> entries = Objects.requireNonNullElse(value.entries(), Map.of());
    Value className = entries.get(CLASS);
    if (className == null || !(className.content() instanceof String full)) {
      throw new PipelineException(
          file,
          value.line(),
          "a transform must be a map with its name under '" + CLASS + "', got " + shown(value));
    }
    // Old releases saved the module too. A user's own class keeps its module, and is refused.
    String name =
        full.startsWith("albumentations.") ? StringUtils.substringAfterLast(full, '.') : full;
    SavedTransform saved = new SavedTransform(file, name, className.line(), entries);
    saved.allow(CLASS);
    return saved;
  }

  /** The map under an argument, if it is given and not null. */
  Optional<SavedTransform> section(String argument) {
    Value value = take(argument, null);
    Map<String, Value> entries = value.entries();
    if (entries == null && value.content() != null) {
      throw refusal(argument, "it must be a map");
    }
    return entries == null
        ? Optional.empty()
        : Optional.of(new SavedTransform(file, argument, value.line(), entries));
  }

  /** A container's transforms. */
  List<Value> children() {
    List<Value> children = require("transforms").items();
    if (children == null) {
      throw refusal("transforms", "it must be a list");
    }
    return children;
  }

  boolean has(String argument) {
    return arguments.containsKey(argument);
  }

  Value take(String argument, @Nullable Object byDefault) {
    taken.add(argument);
    return arguments.getOrDefault(argument, Value.of(byDefault, line));
  }

  Value require(String argument) {
    if (!has(argument)) {
      throw refusal("it needs '" + argument + "'");
    }
    return take(argument, null);
  }

  <T> T read(String argument, @Nullable Object byDefault, Kind<T> kind) {
    Value given =
        byDefault == null && !has(argument) ? require(argument) : take(argument, byDefault);
    T read = kind.read(given, PLAIN);
    if (read == null) {
      throw refusal(argument, "it must be " + kind.description() + kind.cause(given));
    }
    return read;
  }

  /** The chance that it runs. Old releases saved {@code always_apply} beside {@code p}. */
  double chance(double byDefault) {
    double p = read("p", byDefault, Kinds.probability());
    if (p < 1) {
      only("always_apply", "remove it, and set 'p' to 1", false, 0, null);
    }
    allow("always_apply");
    return p;
  }

  /** Accepts arguments whose every value is honored as things are. */
  void allow(String... names) {
    taken.addAll(List.of(names));
  }

  /** Accepts an argument only if it is left out or has one of these values. */
  void only(String argument, String reason, @Nullable Object... honored) {
    Object given = take(argument, honored[0]).content();
    if (Arrays.stream(honored)
        .noneMatch(value -> Objects.equals(Value.of(value, line).content(), given))) {
      throw refusal(argument, reason);
    }
  }

  void refuseTheRest() {
    List<String> rest = arguments.keySet().stream().filter(key -> !taken.contains(key)).toList();
    if (!rest.isEmpty()) {
      throw new PipelineException(
          file,
          take(rest.get(0), null).line(),
          "can't honour '%s' in %s: no such argument is known here"
              .formatted(shown(String.join("', '", rest)), shown(name)));
    }
  }

  PipelineException refusal(String reason) {
    return new PipelineException(file, line, "can't import " + shown(name) + ": " + reason);
  }

  PipelineException refusal(String argument, String reason) {
    Value value = take(argument, null);
    // Quotes show why a number that was saved as text is no number.
    String given = value.content() instanceof String ? '"' + shown(value) + '"' : shown(value);
    return new PipelineException(
        file,
        value.line(),
        "can't honour '%s' = %s in %s: %s".formatted(argument, given, name, reason));
  }
}
