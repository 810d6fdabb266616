package io.augstream.engine;

import io.augstream.image.RgbImage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An engine in a module of its own, which {@code ServiceLoader} finds. */
public interface EngineProvider {
  /** What users call it. */
  String name();

  /**
   * A new engine, for one thread.
   *
   * @param resident null but for timing: the engine then keeps these pictures on the GPU, and
   *     leaves finished tensors there, so that their destinations are not written
   * @throws IllegalArgumentException if it can't run here
   */
  Engine create(int gpu, @Nullable List<RgbImage> resident);
}
