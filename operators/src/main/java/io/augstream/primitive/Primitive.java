package io.augstream.primitive;

import io.augstream.image.Size;
import java.util.List;

/** One operation on an 8-bit RGB canvas. Its result is rounded and clipped to 0..255. */
public sealed interface Primitive
    permits Geometry, Pointwise, Measure, Blur, Convolution, Patch, Noise, Paste, Filter {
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
