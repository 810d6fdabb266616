package io.augstream.tensor;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.augstream.image.Bytes;
import io.augstream.sample.Tensor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** A document as safetensors lays it out: the header's length, the header, and the tensors. */
final class DocumentLayout {
  /** What an array can hold, with room to spare. */
  static final long MOST_BYTES = Integer.MAX_VALUE - (1 << 16);

  private static final JsonFactory JSON = new JsonFactory();

  /** The format allows no gaps, so tensors are aligned by putting the widest elements first. */
  private static final Comparator<Tensor> WIDEST_FIRST =
      Comparator.comparingInt(tensor -> -tensor.type().bytes());

  private final List<Tensor> tensors;
  private final byte[] header;

  DocumentLayout(TensorDocument document) {
    tensors = new ArrayList<>(document.tensors());
    tensors.sort(WIDEST_FIRST);
    header = describe(document.metadata(), tensors);
  }

  /** The JSON of a written document. Throws an unchecked exception if there is none. */
  static Bytes header(Bytes document) {
    long length = document.buffer().order(ByteOrder.LITTLE_ENDIAN).getLong(0);
    return document.slice(Long.BYTES, Math.toIntExact(length));
  }

  long length() {
    long bytes = (long) Long.BYTES + header.length;
    for (Tensor tensor : tensors) {
      bytes += tensor.data().length();
    }
    return bytes;
  }

  /** Fills an array that is asked for by its length. */
  byte[] write(IntFunction<byte[]> arrays) {
    byte[] document = arrays.apply(Math.toIntExact(length()));
    ByteBuffer out = ByteBuffer.wrap(document).order(ByteOrder.LITTLE_ENDIAN);
    out.putLong(header.length).put(header);
    for (Tensor tensor : tensors) {
      out.put(tensor.data().array(), tensor.data().offset(), tensor.data().length());
    }
    return document;
  }

  private static byte[] describe(Map<String, String> metadata, List<Tensor> tensors) {
    ByteArrayOutputStream header = new ByteArrayOutputStream(1024);
    try (JsonGenerator json = JSON.createGenerator(header)) {
      json.writeStartObject();
      json.writeObjectFieldStart(TensorDocument.METADATA);
      for (Map.Entry<String, String> field : metadata.entrySet()) {
        json.writeStringField(field.getKey(), field.getValue());
      }
      json.writeEndObject();
      long offset = 0;
      for (Tensor tensor : tensors) {
        json.writeObjectFieldStart(tensor.name());
        json.writeStringField("dtype", TensorDocument.code(tensor.type()));
        json.writeArrayFieldStart("shape");
        for (int extent : tensor.shape()) {
          json.writeNumber(extent);
        }
        json.writeEndArray();
        json.writeFieldName("data_offsets");
        json.writeArray(new long[] {offset, offset + tensor.data().length()}, 0, 2);
        json.writeEndObject();
        offset += tensor.data().length();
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
