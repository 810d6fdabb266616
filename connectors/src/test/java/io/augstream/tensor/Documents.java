package io.augstream.tensor;

import io.augstream.image.Bytes;
import io.augstream.image.EncodedImage;
import io.augstream.pipeline.Pipeline;
import io.augstream.pipeline.Pipelines;
import io.augstream.sample.Costs;
import io.augstream.sample.DType;
import io.augstream.sample.Limits;
import io.augstream.sample.Outcome;
import io.augstream.sample.Sample;
import io.augstream.sample.Tensor;
import java.util.List;

/** Finished samples and their documents, made without an engine. */
final class Documents {
  static final Pipeline PIPELINE = Pipelines.parse("plain", "steps: [random_horizontal_flip]");

  private Documents() {}

  static Outcome.Augmented outcome(String id, List<Tensor> tensors) {
    Sample sample = Sample.of(id, EncodedImage.of(new byte[0]));
    return new Outcome.Augmented(sample, tensors, List.of(), List.of(), Costs.NONE);
  }

  /** A document whose one pixel has this level. */
  static byte[] document(Pipeline pipeline, String id, long epoch, int level) {
    Bytes pixel = Bytes.of(new byte[] {(byte) level, 0, 0});
    Tensor image = new Tensor("image", DType.UINT8, List.of(3, 1, 1), pixel);
    return new DocumentWriter(pipeline, Limits.DEFAULT).write(outcome(id, List.of(image)), epoch);
  }

  static byte[] document(String id, int level) {
    return document(PIPELINE, id, 0, level);
  }
}
