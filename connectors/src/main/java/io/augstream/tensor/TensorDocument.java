package io.augstream.tensor;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.augstream.image.Bytes;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.DType;
import io.augstream.sample.Fault;
import io.augstream.sample.Tensor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A safetensors document. Once read, its tensors are slices of the bytes that it came from. */
public record TensorDocument(Map<String, String> metadata, List<Tensor> tensors) {
  static final String METADATA = "__metadata__";
  static final String FORMAT = "1";

  private static final ObjectMapper JSON = new ObjectMapper();

  /**
   * Reads a document that {@link DocumentWriter} wrote, and unpacks any {@link MaskBits}.
   *
   * @throws BadSampleException if the bytes are anything else
   */
  public static TensorDocument read(Bytes document) {
    try {
      Bytes header = DocumentLayout.header(document);
      int length = header.length();
      Bytes data = document.slice(Long.BYTES + length, document.end() - header.end());
      Map<String, String> metadata = new LinkedHashMap<>();
      List<Tensor> tensors = new ArrayList<>();
      for (var field : JSON.readTree(header.array(), header.offset(), length).properties()) {
        if (field.getKey().equals(METADATA)) {
          field.getValue().forEachEntry((key, value) -> metadata.put(key, value.asText()));
        } else {
          tensors.add(tensor(field.getKey(), field.getValue(), data));
        }
      }
      if (!FORMAT.equals(metadata.get("format"))
          || !metadata.containsKey("id")
          || !metadata.containsKey("epoch")) {
        throw new BadSampleException(
            Fault.BAD_RECORD, "the document is not an augstream output of format " + FORMAT);
      }
      Long.parseLong(metadata.get("epoch"));
      return MaskBits.unpacked(new TensorDocument(metadata, tensors));
    } catch (IOException
        | IndexOutOfBoundsException
        | ArithmeticException
        | IllegalArgumentException malformed) {
      throw new BadSampleException(Fault.BAD_RECORD, "not a whole safetensors document");
    }
  }

  public String id() {
    return Objects.requireNonNull(metadata.get("id"));
  }

  public long epoch() {
    return Long.parseLong(metadata.get("epoch"));
  }

  public Tensor tensor(String name) {
    return Tensor.named(name, tensors);
  }

  /** What safetensors calls it. */
  public static String code(DType type) {
    return switch (type) {
      case UINT8 -> "U8";
      case FLOAT16 -> "F16";
      case BFLOAT16 -> "BF16";
      case FLOAT32 -> "F32";
      case FLOAT64 -> "F64";
      case INT32 -> "I32";
      case INT64 -> "I64";
    };
  }

  private static Tensor tensor(String name, JsonNode entry, Bytes data) {
    DType type =
        Arrays.stream(DType.values())
            .filter(candidate -> code(candidate).equals(entry.path("dtype").asText()))
            .findFirst()
            .orElseThrow(IllegalArgumentException::new);
    int start = entry.path("data_offsets").path(0).asInt(-1);
    int end = entry.path("data_offsets").path(1).asInt(-1);
    List<Integer> shape = entry.path("shape").valueStream().map(JsonNode::asInt).toList();
    return new Tensor(name, type, shape, data.slice(start, end - start));
  }
}
