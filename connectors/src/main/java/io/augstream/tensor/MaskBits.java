package io.augstream.tensor;

import io.augstream.image.Bytes;
import io.augstream.sample.DType;
import io.augstream.sample.Tensor;
import io.augstream.sample.TensorSpec;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * Instance masks at one bit a pixel, for a crowded picture whose masks would not fit a record. Each
 * row is packed as by NumPy's {@code packbits}: highest bit first, and padded to a whole byte.
 */
final class MaskBits {
  private static final String PLAIN = "instance_masks";
  private static final String PACKED = "instance_mask_bits";

  private MaskBits() {}

  static TensorSpec packed(TensorSpec tensor) {
    return tensor instanceof Tensor masks && masks.name().startsWith(PLAIN) ? pack(masks) : tensor;
  }

  static TensorDocument unpacked(TensorDocument document) {
    return new TensorDocument(
        document.metadata(),
        document.tensors().stream()
            .map(
                each -> each.name().startsWith(PACKED) ? unpack(each, width(document, each)) : each)
            .toList());
  }

  /** The bytes that would have been written under no limit. Nearly always, the same array. */
  static byte[] unpacked(byte[] document) {
    Bytes header = DocumentLayout.header(Bytes.of(document));
    // Parsing the header would cost more than writing a small sample's file does.
    String text = new String(document, header.offset(), header.length(), StandardCharsets.UTF_8);
    if (!text.contains(PACKED)) {
      return document;
    }
    TensorDocument plain = TensorDocument.read(Bytes.of(document));
    return new DocumentLayout(plain.metadata(), plain.tensors()).toArray();
  }

  private static Tensor pack(Tensor masks) {
    int width = masks.shape().get(2);
    int rowBytes = rowBytes(width);
    byte[] pixels = masks.data().array();
    byte[] bits = new byte[rows(masks) * rowBytes];
    for (int from = masks.data().offset(), to = 0;
        to < bits.length;
        from += width, to += rowBytes) {
      for (int x = 0; x < width; x++) {
        bits[to + (x >> 3)] |= (byte) (pixels[from + x] << (7 - (x & 7)));
      }
    }
    return reshaped(masks, masks.name().replace(PLAIN, PACKED), rowBytes, bits);
  }

  private static Tensor unpack(Tensor packed, int width) {
    int rowBytes = rowBytes(width);
    if (packed.type() != DType.UINT8 || packed.shape().get(2) != rowBytes) {
      throw new IllegalArgumentException(packed.name() + " does not fit its image");
    }
    byte[] bits = packed.data().array();
    byte[] pixels = new byte[Math.multiplyExact(rows(packed), width)];
    for (int from = packed.data().offset(), to = 0;
        to < pixels.length;
        from += rowBytes, to += width) {
      for (int x = 0; x < width; x++) {
        pixels[to + x] = (byte) (bits[from + (x >> 3)] >> (7 - (x & 7)) & 1);
      }
    }
    return reshaped(packed, packed.name().replace(PACKED, PLAIN), width, pixels);
  }

  private static int width(TensorDocument document, Tensor packed) {
    Tensor image = document.tensor(packed.name().replace(PACKED, "image"));
    return image.shape().get("hwc".equals(document.metadata().get("layout")) ? 1 : 2);
  }

  private static int rows(Tensor masks) {
    return Math.multiplyExact(masks.shape().get(0), masks.shape().get(1));
  }

  private static int rowBytes(int width) {
    return (width + 7) / 8;
  }

  private static Tensor reshaped(Tensor masks, String name, int columns, byte[] data) {
    List<Integer> shape = List.of(masks.shape().get(0), masks.shape().get(1), columns);
    return new Tensor(name, DType.UINT8, shape, Bytes.of(data));
  }
}
