package io.augstream.tensor;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.augstream.image.Bytes;
import io.augstream.sample.Tensor;
import io.augstream.sample.TensorSpec;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** A document as safetensors lays it out: the header's length, the header, and the tensors. */
final class DocumentLayout {
  /** What an array can hold, with room to spare. */
  static final long MOST_BYTES = Integer.MAX_VALUE - (1 << 16);

  private static final JsonFactory JSON = new JsonFactory();

  /** The format allows no gaps, so tensors are aligned by putting the widest elements first. */
  private static final Comparator<TensorSpec> WIDEST_FIRST =
      Comparator.comparingInt(tensor -> -tensor.type().bytes());

  private final List<TensorSpec> tensors;
  private final byte[] header;

  DocumentLayout(Map<String, String> metadata, List<? extends TensorSpec> given) {
    tensors = new ArrayList<>(given);
    tensors.sort(WIDEST_FIRST);
    header = describe(metadata, tensors);
  }

  /** The JSON of a written document. Throws an unchecked exception if there is none. */
  static Bytes header(Bytes document) {
    long length = document.buffer().order(ByteOrder.LITTLE_ENDIAN).getLong(0);
    return document.slice(Long.BYTES, Math.toIntExact(length));
  }

  long length() {
    long bytes = (long) Long.BYTES + header.length;
    for (TensorSpec tensor : tensors) {
      bytes += tensor.bytes();
    }
    return bytes;
  }

  /**
   * Writes all but the pending tensors into a buffer of {@link #length}, and returns their places.
   */
  List<ByteBuffer> write(ByteBuffer document) {
    List<ByteBuffer> pending = new ArrayList<>(1);
    ByteBuffer out =
        document.duplicate().order(ByteOrder.LITTLE_ENDIAN).putLong(header.length).put(header);
    for (TensorSpec tensor : tensors) {
      int bytes = (int) tensor.bytes();
      if (tensor instanceof Tensor made) {
        out.put(out.position(), made.buffer(), 0, bytes);
      } else {
        pending.add(out.slice(out.position(), bytes));
      }
      out.position(out.position() + bytes);
    }
    return pending;
  }

  /** The document, where no tensor is pending. */
  byte[] toArray() {
    byte[] document = new byte[Math.toIntExact(length())];
    write(ByteBuffer.wrap(document));
    return document;
  }

  private static byte[] describe(Map<String, String> metadata, List<TensorSpec> tensors) {
    ByteArrayOutputStream header = new ByteArrayOutputStream(1024);
    try (JsonGenerator json = JSON.createGenerator(header)) {
      json.writeStartObject();
      json.writeObjectFieldStart(TensorDocument.METADATA);
      for (Map.Entry<String, String> field : metadata.entrySet()) {
        json.writeStringField(field.getKey(), field.getValue());
      }
      json.writeEndObject();
      long offset = 0;
      for (TensorSpec tensor : tensors) {
        json.writeObjectFieldStart(tensor.name());
        json.writeStringField("dtype", TensorDocument.code(tensor.type()));
        json.writeArrayFieldStart("shape");
        for (int extent : tensor.shape()) {
          json.writeNumber(extent);
        }
        json.writeEndArray();
        json.writeFieldName("data_offsets");
        json.writeArray(new long[] {offset, offset + tensor.bytes()}, 0, 2);
        json.writeEndObject();
        offset += tensor.bytes();
      }
      json.writeEndObject();
    } catch (IOException impossibleInMemory) {
      throw new UncheckedIOException(impossibleInMemory);
    }
    while (header.size() % Long.BYTES != 0) {
      header.write(' ');
    }
    return header.toByteArray();
  }
}
