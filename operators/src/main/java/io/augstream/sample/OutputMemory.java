package io.augstream.sample;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** Where a host wants finished images. The engine writes each there once. */
@FunctionalInterface
public interface OutputMemory {
  /** A new array for each image, which is the caller's for good. */
  OutputMemory FRESH = (request, index, tensors) -> forImages(tensors, ByteBuffer::allocate);

  /**
   * Makes room for one sample, once all of it is known but its pixels. An engine that works in
   * batches asks for many before it finishes any, and a sample that is tried again asks again.
   *
   * @param index the sample's in the request
   * @param tensors all of the sample's, in the order of its outcome
   * @return a buffer for each that is {@link TensorSpec.Pending}, of exactly its size
   * @throws BadSampleException to reject the sample
   */
  List<ByteBuffer> allocate(Request request, int index, List<TensorSpec> tensors);

  /** Tells that a sample's outcome has been handed over, be it a rejection, and is done with. */
  default void release(int index) {}

  /** A buffer for each pending tensor, asked for by its size. */
  static List<ByteBuffer> forImages(List<TensorSpec> tensors, IntFunction<ByteBuffer> buffers) {
    List<ByteBuffer> images = new ArrayList<>(1);
    for (TensorSpec tensor : tensors) {
      if (tensor instanceof TensorSpec.Pending) {
        images.add(buffers.apply(Math.toIntExact(tensor.bytes())));
      }
    }
    return images;
  }
}
