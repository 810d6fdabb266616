package io.augstream.step;

import io.augstream.sample.Output;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a parameter accepts, for the parser, for people and for editors alike. See {@link Kinds}.
 *
 * @param description completes "must be ..."
 * @param schema a JSON Schema, as plain maps and lists
 * @param words the fixed names that it takes, to suggest the nearest
 */
public record Kind<T>(
    String description, Map<String, Object> schema, List<String> words, Reader<T> reader) {

  public Kind(String description, Map<String, Object> schema, Reader<T> reader) {
    this(description, schema, List.of(), reader);
  }

  /** Turns a piece of the file into a Java value. */
  @FunctionalInterface
  public interface Reader<T> {
    /** Gives null for a value that is not of this kind. */
    @Nullable T read(Value value, Context context);
  }

  /** The rest of the file, as far as a value may depend on it. */
  public interface Context {
    Output output();

    /** Reads a step within a step. */
    Chance step(Value value);
  }

  public @Nullable T read(Value value, Context context) {
    return reader.read(value, context);
  }

  /**
   * The end of a message about a value that was refused, such as " (7 is above the limit of 1)";
   * empty if the description says all that is known.
   */
  public String cause(Value refused) {
    return NumberFaults.find(refused, schema).map(fault -> " (" + fault + ")").orElse("");
  }

  /** The same values, converted. */
  public <U> Kind<U> map(Function<T, U> conversion) {
    return new Kind<>(
        description,
        schema,
        words,
        (value, context) -> {
          T read = read(value, context);
          return read == null ? null : conversion.apply(read);
        });
  }

  /** Only the values that pass a test. */
  public Kind<T> where(Predicate<T> test, String newDescription) {
    return new Kind<>(
        newDescription,
        schema,
        words,
        (value, context) -> {
          T read = read(value, context);
          return read != null && test.test(read) ? read : null;
        });
  }

  /** This kind or, failing that, the other. */
  public Kind<T> or(Kind<T> other) {
    return new Kind<>(
        description + ", or " + other.description,
        Map.of("anyOf", List.of(schema, other.schema)),
        Stream.concat(words.stream(), other.words.stream()).toList(),
        (value, context) -> {
          T read = read(value, context);
          return read != null ? read : other.read(value, context);
        });
  }

  /** Takes {@code null} too, which stands for {@code meaning}. */
  public Kind<T> orNull(T meaning) {
    Reader<T> nothing = (value, context) -> value.content() == null ? meaning : null;
    return or(new Kind<>("null", Map.of("type", "null"), nothing)).described(description);
  }

  public Kind<T> described(String newDescription) {
    return new Kind<>(newDescription, schema, words, reader);
  }
}
