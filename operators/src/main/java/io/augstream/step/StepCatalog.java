package io.augstream.step;

import java.util.Collections;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.TreeMap;

/** Every step on the class path: the built-in ones and a user's own alike. */
public final class StepCatalog {
  private StepCatalog() {}

  /**
   * The declarations that the thread's context class loader offers, sorted by name.
   *
   * @throws IllegalStateException if two classes declare one name
   */
  public static Map<String, StepDeclaration> load() {
    Map<String, StepDeclaration> byName = new TreeMap<>();
    for (StepDeclaration step : ServiceLoader.load(StepDeclaration.class)) {
      StepDeclaration other = byName.put(step.name(), step);
      if (other != null) {
        throw new IllegalStateException(
            "%s and %s both declare the step %s"
                .formatted(other.getClass().getName(), step.getClass().getName(), step.name()));
      }
    }
    return Collections.unmodifiableMap(byName);
  }
}
