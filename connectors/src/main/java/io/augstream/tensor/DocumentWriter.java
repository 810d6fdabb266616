package io.augstream.tensor;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.augstream.batch.Captions;
import io.augstream.pipeline.Pipeline;
import io.augstream.sample.DType;
import io.augstream.sample.Limits;
import io.augstream.sample.Outcome;
import io.augstream.sample.Output;
import io.augstream.sample.Sample;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;

/**
 * Writes one pipeline's finished samples as safetensors documents. The bytes depend on nothing but
 * the sample, its epoch and the pipeline. Threads may share a writer.
 */
public final class DocumentWriter {
  private final Map<String, String> sharedMetadata = new LinkedHashMap<>();
  private final Limits limits;

  public DocumentWriter(Pipeline pipeline, Limits limits) {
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
   * Copies each tensor once, into the array that is returned. Instance masks that would not fit a
   * record are packed as {@link MaskBits}.
   *
   * @throws BadSampleException if the document would not fit a record even so
   */
  public byte[] write(Outcome.Augmented augmented, long epoch) {
    return write(augmented, epoch, byte[]::new);
  }

  /** As {@link #write(Outcome.Augmented, long)}, into an array that is asked for by its length. */
  public byte[] write(Outcome.Augmented augmented, long epoch, IntFunction<byte[]> arrays) {
    TensorDocument document =
        new TensorDocument(metadata(augmented.sample(), epoch), augmented.tensors());
    DocumentLayout layout = new DocumentLayout(document);
    // Its reader must be able to unpack it into one array.
    if (layout.length() > limits.recordBytes() && layout.length() < DocumentLayout.MOST_BYTES) {
      layout = new DocumentLayout(MaskBits.packed(document));
    }
    limits.checkBytes("the output", layout.length());
    return layout.write(arrays);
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
