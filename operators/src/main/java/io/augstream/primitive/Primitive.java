package io.augstream.primitive;

import io.augstream.image.Size;
import java.util.List;
import java.util.function.Function;

/** One operation on a canvas. Its result is rounded and clipped to the pixel format's range. */
public sealed interface Primitive permits Geometry, Pointwise, Standalone {
  /** Calls the function for its kind. Java 17 has no switch on types that the compiler checks. */
  <R> R byKind(
      Function<Geometry, R> geometry, Function<Pointwise, R> color, Function<Standalone, R> other);

  /** The canvas that this leaves behind. */
  default Size size(Size input) {
    return input;
  }

  /** The canvas that these primitives leave behind, one after another. */
  static Size sizeAfter(Size input, List<Primitive> primitives) {
    Size size = input;
    for (Primitive primitive : primitives) {
      size = primitive.size(size);
    }
    return size;
  }
}
