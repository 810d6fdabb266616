package io.augstream.tensor;

import static io.augstream.tensor.Documents.PIPELINE;
import static io.augstream.tensor.Documents.document;
import static io.augstream.tensor.Documents.outcome;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.augstream.image.Bytes;
import io.augstream.pipeline.Pipeline;
import io.augstream.pipeline.Pipelines;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.DType;
import io.augstream.sample.Limits;
import io.augstream.sample.Tensor;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class TensorDocumentTest {
  @Test
  void hasTheLayoutOfSafetensors() {
    byte[] document = document(PIPELINE, "a \"b\"", 3, 9);
    int length = (int) ByteBuffer.wrap(document).order(ByteOrder.LITTLE_ENDIAN).getLong();

    assertThat(new String(document, 8, length, StandardCharsets.UTF_8).stripTrailing())
        .isEqualTo(
            """
            {"__metadata__":{"format":"1","id":"a \\"b\\"","epoch":"3","pipeline":"%s",\
            "layout":"chw","mean":"[0.0,0.0,0.0]","std":"[1.0,1.0,1.0]","extra":"{}"},\
            "image":{"dtype":"U8","shape":[3,1,1],"data_offsets":[0,3]}}\
            """
                .formatted(PIPELINE.digest()));
    assertThat(Arrays.copyOfRange(document, 8 + length, document.length)).containsExactly(9, 0, 0);
  }

  @Test
  void floatsAreNormalizedAlreadyAndCarryNoMean() {
    Pipeline floats =
        Pipelines.parse(
            "f", "{steps: [random_horizontal_flip], output: {dtype: float32, mean: [1, 1, 1]}}");
    assertThat(TensorDocument.read(Bytes.of(document(floats, "a", 0, 0))).metadata())
        .doesNotContainKeys("mean", "std");
  }

  @Property(tries = 100, seed = "4")
  void readsBackEveryTypeAligned(@ForAll long seed) {
    Random random = new Random(seed);
    List<Tensor> tensors = new ArrayList<>();
    for (DType type : DType.values()) {
      List<Integer> shape = random.ints(random.nextInt(4), 0, 4).boxed().toList();
      byte[] data = new byte[1 + shape.stream().reduce(type.bytes(), (a, b) -> a * b)];
      random.nextBytes(data);
      tensors.add(new Tensor(type.name(), type, shape, new Bytes(data, 1, data.length - 1)));
    }
    String id = "\u00e9".repeat(random.nextInt(9));
    byte[] bytes = new DocumentWriter(PIPELINE, Limits.DEFAULT).write(outcome(id, tensors), seed);
    TensorDocument document = TensorDocument.read(Bytes.of(bytes));

    assertThat(document.id()).isEqualTo(id);
    assertThat(document.epoch()).isEqualTo(seed);
    assertThat(document.tensors())
        .containsExactlyInAnyOrderElementsOf(tensors)
        .allMatch(tensor -> tensor.data().offset() % tensor.type().bytes() == 0);
  }

  @Test
  void refusesADocumentThatIsCutShort() {
    byte[] whole = document("a", 1);
    for (int length = 0; length < whole.length; length++) {
      Bytes cut = new Bytes(whole, 0, length);
      assertThatThrownBy(() -> TensorDocument.read(cut)).isInstanceOf(BadSampleException.class);
    }
  }

  @Test
  void anOutputPastTheLimitIsRejected() {
    DocumentWriter writer = new DocumentWriter(PIPELINE, new Limits(1, 100));
    assertThatThrownBy(() -> writer.write(outcome("a", List.of()), 0))
        .isInstanceOf(BadSampleException.class)
        .hasMessageContaining("--max-record-bytes");
  }
}
