package io.augstream;

import io.augstream.engine.Engine;
import io.augstream.engine.fused.FusedEngine;
import io.augstream.engine.opencv.NativeEngine;
import java.util.List;

/** The engines, by the names that users give. */
public final class Engines {
  private Engines() {}

  public static List<String> names() {
    return List.of("fused", "native");
  }

  /**
   * A new engine, for one thread.
   *
   * @throws IllegalArgumentException if there is no such engine, or it can't run here
   */
  public static Engine create(String name) {
    if (!names().contains(name)) {
      throw new IllegalArgumentException(
          "this build has no engine '" + name + "'; it has " + String.join(" and ", names()));
    }
    if (name.equals("native")) {
      return new NativeEngine();
    }
    if (Engines.class.getClassLoader().getResource("jdk/incubator/vector/IntVector.class")
        == null) {
      throw new IllegalArgumentException(
          "the fused engine needs Java's Vector API: start the JVM with --add-modules jdk.incubator.vector");
    }
    return new FusedEngine();
  }
}
