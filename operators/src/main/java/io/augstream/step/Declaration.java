package io.augstream.step;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A set of named parameters. A subclass declares each as a field, in the order to be shown. */
public abstract class Declaration {
  private final List<Parameter<?>> parameters = new ArrayList<>();

  public List<Parameter<?>> parameters() {
    return Collections.unmodifiableList(parameters);
  }

  protected final <T> Parameter<T> required(String name, Kind<T> kind, String doc) {
    return declare(new Parameter<>(name, kind, true, null, doc));
  }

  /** A parameter whose default is given as a file would give it, such as {@code List.of(0, 1)}. */
  protected final <T> Parameter<T> optional(
      String name, Kind<T> kind, @Nullable Object byDefault, String doc) {
    return declare(new Parameter<>(name, kind, false, byDefault, doc));
  }

  /** A parameter that is null by default. */
  protected final <T> Parameter<Optional<T>> optional(String name, Kind<T> kind, String doc) {
    return optional(name, kind.map(Optional::of).orNull(Optional.empty()), null, doc);
  }

  private <T> Parameter<T> declare(Parameter<T> parameter) {
    if (parameters.stream().anyMatch(other -> other.name().equals(parameter.name()))) {
      throw new IllegalStateException(getClass() + " declares " + parameter.name() + " twice");
    }
    parameters.add(parameter);
    return parameter;
  }
}
