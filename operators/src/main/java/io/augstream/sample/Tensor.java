package io.augstream.sample;

import io.augstream.image.Bytes;
import java.util.List;

/** A named array in row-major order, with little-endian elements. */
public record Tensor(String name, DType type, List<Integer> shape, Bytes data) {
  public Tensor {
    long bytes = type.bytes();
    for (int extent : shape) {
      bytes *= extent;
    }
    if (bytes != data.length()) {
      throw new IllegalArgumentException(
          name + " " + shape + " of " + type + " takes " + bytes + " bytes, got " + data.length());
    }
  }

  public int elements() {
    return data.length() / type.bytes();
  }

  /** The element at this position in row-major order. */
  public double get(int index) {
    long bits = 0;
    for (int i = 0; i < type.bytes(); i++) {
      bits |= (long) data.at(index * type.bytes() + i) << (8 * i);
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
    return new Tensor(name, type, shape, Bytes.of(data.copy()));
  }
}
