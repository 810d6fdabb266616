package io.augstream.sample;

import io.augstream.image.Bytes;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * A named array in row-major order, with little-endian elements.
 *
 * @param buffer holds just the elements, on the heap or off it, and is read by index
 */
public record Tensor(String name, DType type, List<Integer> shape, ByteBuffer buffer)
    implements TensorSpec {
  public Tensor {
    long bytes = TensorSpec.bytes(type, shape);
    if (bytes != buffer.limit()) {
      throw new IllegalArgumentException(
          "%s %s of %s takes %s bytes, got %s".formatted(name, shape, type, bytes, buffer.limit()));
    }
  }

  public Tensor(String name, DType type, List<Integer> shape, Bytes data) {
    this(name, type, shape, data.buffer());
  }

  public static Tensor named(String name, List<Tensor> tensors) {
    List<String> names = tensors.stream().map(Tensor::name).toList();
    if (!names.contains(name)) {
      throw new IllegalArgumentException("no tensor " + name + " among " + names);
    }
    return tensors.get(names.indexOf(name));
  }

  /** The elements' bytes: a view, or a copy of those that are off the heap. */
  public Bytes data() {
    return buffer.hasArray()
        ? new Bytes(buffer.array(), buffer.arrayOffset(), buffer.limit())
        : copy().data();
  }

  public int elements() {
    return buffer.limit() / type.bytes();
  }

  /** The element at this position in row-major order. */
  public double get(int index) {
    long bits = 0;
    for (int i = 0; i < type.bytes(); i++) {
      bits |= (buffer.get(index * type.bytes() + i) & 0xFFL) << (8 * i);
    }
    return switch (type) {
      case UINT8, INT64 -> (double) bits;
      case INT32 -> (int) bits;
      case FLOAT16 -> Halves.fromFloat16((int) bits);
      case BFLOAT16 -> Float.intBitsToFloat((int) bits << 16);
      case FLOAT32 -> Float.intBitsToFloat((int) bits);
      case FLOAT64 -> Double.longBitsToDouble(bits);
    };
  }

  /** An equal tensor with bytes of its own. */
  public Tensor copy() {
    return new Tensor(
        name, type, shape, ByteBuffer.allocate(buffer.limit()).put(0, buffer, 0, buffer.limit()));
  }
}
