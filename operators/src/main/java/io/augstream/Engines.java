package io.augstream;

import io.augstream.agreement.Agreement;
import io.augstream.engine.Engine;
import io.augstream.engine.EngineProvider;
import io.augstream.engine.fused.FusedEngine;
import io.augstream.engine.opencv.NativeEngine;
import io.augstream.sample.Outcome;
import io.augstream.sample.Output;
import java.util.List;
import java.util.ServiceLoader;
import java.util.stream.Stream;

/** The engines, by the names that users give: the two for CPUs, and any that a module provides. */
public final class Engines {
  public static final String FUSED = "fused";
  public static final String NATIVE = "native";
  public static final String CUDA = "cuda";

  private Engines() {}

  public static List<String> names() {
    return Stream.concat(Stream.of(FUSED, NATIVE), providers().map(EngineProvider::name)).toList();
  }

  /**
   * A new engine, for one thread.
   *
   * @throws IllegalArgumentException if there is no such engine, or it can't run here
   */
  public static Engine create(String name) {
    return create(name, 0);
  }

  /** As {@link #create(String)}, with the number of the GPU, which the CPU engines ignore. */
  public static Engine create(String name, int gpu) {
    if (name.equals(NATIVE)) {
      return new NativeEngine();
    }
    EngineProvider provider = name.equals(FUSED) ? null : provider(name);
    if (Engines.class.getClassLoader().getResource("jdk/incubator/vector/IntVector.class")
        == null) {
      throw new IllegalArgumentException(
          "the %s engine needs Java's Vector API: start the JVM with --add-modules jdk.incubator.vector"
              .formatted(name));
    }
    return provider == null ? new FusedEngine() : provider.create(gpu, null);
  }

  /** Throws {@link IllegalArgumentException} if no module on the class path has this engine. */
  public static EngineProvider provider(String name) {
    String problem =
        name.equals(CUDA)
            ? "the cuda engine needs io.augstream:augstream-cuda on the class path"
            : "there is no engine '" + name + "'; there are " + String.join(", ", names());
    return providers()
        .filter(provider -> provider.name().equals(name))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException(problem));
  }

  /** The CPU engine that gives a second opinion on this one. */
  public static String referenceFor(String engine) {
    return engine.equals(NATIVE) ? FUSED : NATIVE;
  }

  /**
   * Compares this engine's outcome with another's. Tolerances follow the native engine's picture.
   */
  public static Agreement compare(String engine, Outcome made, Outcome other, Output output) {
    return engine.equals(NATIVE)
        ? Agreement.of(other, made, output)
        : Agreement.of(made, other, output);
  }

  private static Stream<EngineProvider> providers() {
    return ServiceLoader.load(EngineProvider.class, Engines.class.getClassLoader()).stream()
        .map(ServiceLoader.Provider::get);
  }
}
