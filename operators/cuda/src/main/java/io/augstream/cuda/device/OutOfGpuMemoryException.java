package io.augstream.cuda.device;

/** A batch needs more memory than its stream may have, or than the GPU has left. */
public final class OutOfGpuMemoryException extends RuntimeException {

  OutOfGpuMemoryException(String message) {
    super(message, null, false, false);
  }
}
