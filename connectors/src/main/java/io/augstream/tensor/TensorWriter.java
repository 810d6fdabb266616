package io.augstream.tensor;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.NumberOutput;
import io.augstream.pipeline.Pipeline;
import io.augstream.sample.DType;
import io.augstream.sample.Limits;
import io.augstream.sample.Outcome;
import io.augstream.sample.Output;
import io.augstream.sample.Sample;
import io.augstream.sample.Tensor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Writes one pipeline's finished samples as safetensors documents. The bytes depend on nothing but
 * the sample, its epoch and the pipeline. Threads may share a writer.
 */
public final class TensorWriter {
  private static final JsonFactory JSON = new JsonFactory();

  /** The format allows no gaps, so tensors are aligned by putting the widest elements first. */
  private static final Comparator<Tensor> WIDEST_FIRST =
      Comparator.comparingInt(tensor -> -tensor.type().bytes());

  private final Map<String, String> sharedMetadata = new LinkedHashMap<>();
  private final Limits limits;

  public TensorWriter(Pipeline pipeline, Limits limits) {
    this.limits = limits;
    Output output = pipeline.output();
    sharedMetadata.put("pipeline", pipeline.digest());
    sharedMetadata.put("layout", output.layout().name().toLowerCase(Locale.ROOT));
    if (output.type() == DType.UINT8) {
      sharedMetadata.put("mean", listText(output.mean()));
      sharedMetadata.put("std", listText(output.std()));
    }
  }

  /**
   * Copies each tensor once, into the array that is returned.
   *
   * @throws BadSampleException if the document would not fit a record
   */
  public byte[] write(Outcome.Augmented augmented, long epoch) {
    List<Tensor> tensors = new ArrayList<>(augmented.tensors());
    tensors.sort(WIDEST_FIRST);
    byte[] header = header(augmented.sample(), epoch, tensors);
    long bytes = (long) Long.BYTES + header.length;
    for (Tensor tensor : tensors) {
      bytes += tensor.data().length();
    }
    limits.checkBytes("the output", bytes);
    byte[] document = new byte[(int) bytes];
    ByteBuffer out = ByteBuffer.wrap(document).order(ByteOrder.LITTLE_ENDIAN);
    out.putLong(header.length).put(header);
    for (Tensor tensor : tensors) {
      out.put(tensor.data().array(), tensor.data().offset(), tensor.data().length());
    }
    return document;
  }

  private byte[] header(Sample sample, long epoch, List<Tensor> tensors) {
    ByteArrayOutputStream header = new ByteArrayOutputStream(1024);
    try (JsonGenerator json = JSON.createGenerator(header)) {
      json.writeStartObject();
      writeMetadata(json, sample, epoch);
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

  private void writeMetadata(JsonGenerator json, Sample sample, long epoch) throws IOException {
    json.writeObjectFieldStart(TensorDocument.METADATA);
    json.writeStringField("format", TensorDocument.FORMAT);
    json.writeStringField("id", wellFormed(sample.id()));
    json.writeStringField("epoch", Long.toString(epoch));
    if (sample.repeat() != 0) {
      json.writeStringField("repeat", Integer.toString(sample.repeat()));
    }
    for (Map.Entry<String, String> field : sharedMetadata.entrySet()) {
      json.writeStringField(field.getKey(), field.getValue());
    }
    json.writeStringField("extra", wellFormed(sample.extra()));
    json.writeEndObject();
  }

  /** JSON can spell half a surrogate pair, but the reference reader then refuses the document. */
  private static String wellFormed(String text) {
    return new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8);
  }

  /** Jackson's digits, since those of {@link Double#toString} changed in JDK 19. */
  private static String listText(List<Double> values) {
    return values.stream()
        .map(value -> NumberOutput.toString(value, true))
        .collect(Collectors.joining(",", "[", "]"));
  }
}
