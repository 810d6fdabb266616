package io.augstream;

import io.augstream.cuda.CudaEngine;
import io.augstream.cuda.device.Gpu;
import io.augstream.engine.Engine;
import io.augstream.engine.fused.FusedEngine;
import io.augstream.engine.opencv.NativeEngine;
import java.util.List;

/** The engines, by the names that users give. */
public final class Engines {
  public static final String CUDA = "cuda";

  private Engines() {}

  public static List<String> names() {
    return List.of("fused", "native", CUDA);
  }

  /**
   * A new engine, for one thread.
   *
   * @throws IllegalArgumentException if there is no such engine, or it can't run here
   */
  public static Engine create(String name) {
    return create(name, 0);
  }

  /** As {@link #create(String)}, with the number of the GPU, which only {@code cuda} heeds. */
  public static Engine create(String name, int gpu) {
    if (!names().contains(name)) {
      throw new IllegalArgumentException(
          "there is no engine '" + name + "'; there are " + String.join(", ", names()));
    }
    if (name.equals("native")) {
      return new NativeEngine();
    }
    if (Engines.class.getClassLoader().getResource("jdk/incubator/vector/IntVector.class")
        == null) {
      throw new IllegalArgumentException(
          "the "
              + name
              + " engine needs Java's Vector API: start the JVM with --add-modules jdk.incubator.vector");
    }
    return name.equals(CUDA) ? CudaEngine.on(Gpu.open(gpu)) : new FusedEngine();
  }
}
