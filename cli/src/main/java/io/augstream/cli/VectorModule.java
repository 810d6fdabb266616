package io.augstream.cli;

/**
 * Loads the Vector API as the JVM loads an agent's modules, through {@code jdk.internal}. The
 * supported {@code --add-modules} works as well, but prints a warning on every run that no switch
 * turns off.
 */
final class VectorModule {
  private static final String NAME = "jdk.incubator.vector";

  private VectorModule() {}

  static void load() throws ReflectiveOperationException {
    if (ModuleLayer.boot().findModule(NAME).isEmpty()) {
      Class.forName("jdk.internal.module.Modules")
          .getMethod("loadModule", String.class)
          .invoke(null, NAME);
    }
  }
}
