package io.augstream.sample;

import java.util.List;

/** A tensor's name and form, which are known before its elements are. */
public sealed interface TensorSpec permits Tensor, TensorSpec.Pending {
  String name();

  DType type();

  List<Integer> shape();

  default long bytes() {
    return bytes(type(), shape());
  }

  static long bytes(DType type, List<Integer> shape) {
    long bytes = type.bytes();
    for (int extent : shape) {
      bytes *= extent;
    }
    return bytes;
  }

  /** An image that an engine has yet to write. */
  record Pending(String name, DType type, List<Integer> shape) implements TensorSpec {}
}
