package io.augstream.engine;

/**
 * A call of the CUDA driver failed. No sample is to blame, and nothing in flight can be trusted.
 */
public final class GpuException extends RuntimeException {

  private final boolean poisoned;

  public GpuException(String message, boolean poisoned) {
    super(message);
    this.poisoned = poisoned;
  }

  /** Whether the context fails every call from now on, which only a new process mends. */
  public boolean poisoned() {
    return poisoned;
  }
}
