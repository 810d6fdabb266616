package io.augstream.cuda.device;

/** A batch needs more memory than its stream may have, or than the GPU has left. */
public final class OutOfGpuMemoryException extends RuntimeException {
  private static final long serialVersionUID = 1;

  OutOfGpuMemoryException(String message) {
    super(message, null, false, false);
  }
}
