package io.augstream.tensor;

import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.image.Bytes;
import io.augstream.pipeline.Pipeline;
import io.augstream.pipeline.Pipelines;
import io.augstream.sample.DType;
import io.augstream.sample.Limits;
import io.augstream.sample.Outcome;
import io.augstream.sample.Tensor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MaskBitsTest {
  @TempDir Path root;

  /** Two views, each with 40 masks of 13 x 9. */
  @ParameterizedTest
  @ValueSource(strings = {"chw", "hwc"})
  void masksOverTheLimitArePackedForTheJourneyAlone(String layout) throws IOException {
    Pipeline pipeline = Pipelines.parse("p", "{steps: [], output: {layout: " + layout + "}}");
    Random random = new Random(1);
    List<Tensor> tensors = new ArrayList<>();
    for (String view : List.of(".0", ".1")) {
      byte[] masks = new byte[40 * 9 * 13];
      for (int i = 0; i < masks.length; i++) {
        masks[i] = (byte) random.nextInt(2);
      }
      List<Integer> shape = layout.equals("chw") ? List.of(3, 9, 13) : List.of(9, 13, 3);
      tensors.add(new Tensor("image" + view, DType.UINT8, shape, Bytes.of(new byte[3 * 9 * 13])));
      tensors.add(
          new Tensor("instance_masks" + view, DType.UINT8, List.of(40, 9, 13), Bytes.of(masks)));
    }
    Outcome.Augmented outcome = Documents.outcome("a", tensors);

    byte[] plain = new DocumentWriter(pipeline, Limits.DEFAULT).write(outcome, 0);
    byte[] packed = new DocumentWriter(pipeline, new Limits(1, 4000)).write(outcome, 0);

    assertThat(plain).hasSizeGreaterThan(4000);
    assertThat(packed).hasSizeLessThanOrEqualTo(4000);
    assertThat(TensorDocument.read(Bytes.of(packed)).tensors()).isEqualTo(tensors);
    try (OutputFolder folder = OutputFolder.open(root)) {
      assertThat(folder.write("a", packed)).hasBinaryContent(plain);
    }
  }

  @Test
  void rowsArePackedHighestBitFirst() {
    Bytes row = Bytes.of(new byte[] {1, 0, 0, 0, 0, 0, 1, 1, 0, 1});
    Tensor masks = new Tensor("instance_masks", DType.UINT8, List.of(1, 1, 10), row);
    Tensor bits = (Tensor) MaskBits.packed(masks);

    assertThat(bits.name()).isEqualTo("instance_mask_bits");
    assertThat(bits.shape()).containsExactly(1, 1, 2);
    assertThat(bits.data().copy()).containsExactly(0b1000_0011, 0b0100_0000);
  }
}
