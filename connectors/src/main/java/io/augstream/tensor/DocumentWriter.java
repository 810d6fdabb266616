package io.augstream.tensor;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.augstream.batch.Captions;
import io.augstream.pipeline.Pipeline;
import io.augstream.sample.ArrayPool;
import io.augstream.sample.DType;
import io.augstream.sample.Limits;
import io.augstream.sample.Outcome;
import io.augstream.sample.Output;
import io.augstream.sample.OutputMemory;
import io.augstream.sample.Request;
import io.augstream.sample.Sample;
import io.augstream.sample.TensorSpec;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Lays out one pipeline's samples as safetensors documents, so that the engine writes each image
 * straight into its place. The bytes depend on nothing but the sample, its epoch and the pipeline.
 * Each thread needs its own.
 */
public final class DocumentWriter implements OutputMemory {
  private final ArrayPool documents = new ArrayPool(true);
  private final Map<String, String> sharedMetadata;
  private final Limits limits;

  public DocumentWriter(Pipeline pipeline, Limits limits) {
    this.limits = limits;
    sharedMetadata = sharedMetadata(pipeline);
  }

  /** What all of a pipeline's documents say alike. */
  public static Map<String, String> sharedMetadata(Pipeline pipeline) {
    Output output = pipeline.output();
    Map<String, String> shared = new LinkedHashMap<>();
    shared.put("pipeline", pipeline.digest());
    shared.put("layout", output.layout().label());
    if (output.type() == DType.UINT8) {
      shared.put("mean", listText(output.mean()));
      shared.put("std", listText(output.std()));
    }
    return shared;
  }

  @Override
  public List<ByteBuffer> allocate(Request request, int index, List<TensorSpec> tensors) {
    DocumentLayout layout = layOut(request.samples().get(index), request.epoch(), tensors);
    return layout.write(ByteBuffer.wrap(documents.lend(index, (int) layout.length())));
  }

  /** A finished sample's document, which is good until the sample is released. */
  public byte[] document(int index) {
    return documents.get(index);
  }

  @Override
  public void release(int index) {
    documents.takeBack(index);
  }

  /** A new document of a sample that was made in other memory. */
  public byte[] write(Outcome.Augmented augmented, long epoch) {
    return layOut(augmented.sample(), epoch, augmented.tensors()).toArray();
  }

  /**
   * Instance masks that would not fit a record are packed as {@link MaskBits}.
   *
   * @throws BadSampleException if the document would not fit a record even so
   */
  private DocumentLayout layOut(Sample sample, long epoch, List<? extends TensorSpec> tensors) {
    Map<String, String> metadata = metadata(sample, epoch);
    DocumentLayout layout = new DocumentLayout(metadata, tensors);
    // Its reader must be able to unpack it into one array.
    if (layout.length() > limits.recordBytes() && layout.length() < DocumentLayout.MOST_BYTES) {
      layout = new DocumentLayout(metadata, tensors.stream().map(MaskBits::packed).toList());
    }
    limits.checkBytes("the output", layout.length());
    return layout;
  }

  private Map<String, String> metadata(Sample sample, long epoch) {
    Map<String, String> metadata = new LinkedHashMap<>();
    metadata.put("format", TensorDocument.FORMAT);
    metadata.put("id", wellFormed(sample.id()));
    metadata.put("epoch", Long.toString(epoch));
    if (sample.repeat() != 0) {
      metadata.put("repeat", Integer.toString(sample.repeat()));
    }
    metadata.putAll(sharedMetadata);
    metadata.put("extra", wellFormed(Captions.withExtra(sample)));
    return metadata;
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
