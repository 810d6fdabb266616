package io.augstream;

import io.augstream.sample.ArrayPool;
import io.augstream.sample.OutputMemory;
import io.augstream.sample.Request;
import io.augstream.sample.TensorSpec;
import java.nio.ByteBuffer;
import java.util.List;

/** Memory for images that are only looked at, so that they stay in the cache. */
final class ReusedImages implements OutputMemory {
  private final ArrayPool arrays = new ArrayPool(false);

  @Override
  public List<ByteBuffer> allocate(Request request, int index, List<TensorSpec> tensors) {
    long bytes = 0;
    for (TensorSpec tensor : tensors) {
      bytes += tensor instanceof TensorSpec.Pending ? tensor.bytes() : 0;
    }
    ByteBuffer room = ByteBuffer.wrap(arrays.lend(index, Math.toIntExact(bytes)));
    return OutputMemory.forImages(
        tensors,
        length -> room.position(room.position() + length).slice(room.position() - length, length));
  }

  @Override
  public void release(int index) {
    arrays.takeBack(index);
  }
}
