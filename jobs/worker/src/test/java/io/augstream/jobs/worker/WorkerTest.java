package io.augstream.jobs.worker;

import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.Augmenter;
import io.augstream.codec.ImageFiles;
import io.augstream.codec.Photos;
import io.augstream.image.Bytes;
import io.augstream.image.EncodedImage;
import io.augstream.image.Size;
import io.augstream.jobs.audit.AuditResult;
import io.augstream.pipeline.Pipeline;
import io.augstream.pipeline.Pipelines;
import io.augstream.sample.Annotations;
import io.augstream.sample.Limits;
import io.augstream.sample.Outcome;
import io.augstream.sample.OutputMemory;
import io.augstream.sample.Request;
import io.augstream.sample.Sample;
import io.augstream.tensor.DocumentWriter;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class WorkerTest {
  private static final List<String> PIPELINES =
      List.of(
          "{steps: [{random_resized_crop: {size: 24}}], output: {dtype: float16, layout: hwc}}",
          "{steps: [{random_resized_crop: {size: 17}}, random_horizontal_flip], views: 3}",
          "{steps: [{resize: {size: [20, 30]}}, mix_up, cut_mix], views: 2, output: {dtype: float32}}",
          "{steps: [{random_crop: {size: 40}}, {mosaic: {size: 64}}]}");

  /** Samples of several sizes with boxes, among which some are cut short or too small. */
  private static Request request(long seed) {
    Random random = new Random(seed);
    List<Sample> samples = new ArrayList<>();
    while (samples.size() < 6) {
      Size size = new Size(random.nextInt(35, 90), random.nextInt(35, 90));
      byte[] file = ImageFiles.jpeg(Photos.of(size, random.nextInt(99), 120), 90);
      file = Arrays.copyOf(file, random.nextInt(5) == 0 ? file.length - 150 : file.length);
      float[][] boxes = {{2, 3, 30, 31}};
      samples.add(
          Sample.of("s".repeat(1 + random.nextInt(30)), EncodedImage.of(file))
              .with(new Annotations(1L, null, boxes, null, null, null, null)));
    }
    return new Request(samples, seed, 3);
  }

  private static Worker worker(Pipeline pipeline, double auditRate) {
    return new Worker("test", pipeline, new WorkerSettings("fused", Limits.DEFAULT, auditRate), 0);
  }

  @Property(tries = 40, seed = "14")
  void everyHostGetsTheLibrarysBytesAndRejections(@ForAll long seed) {
    Pipeline pipeline = Pipelines.parse("p", PIPELINES.get(Math.floorMod(seed, PIPELINES.size())));
    Request request = request(seed);
    var writer = new DocumentWriter(pipeline, Limits.DEFAULT);
    List<Object> expected = new ArrayList<>();
    try (Augmenter augmenter = Augmenter.of(pipeline)) {
      for (Outcome outcome : augmenter.outcomes(request)) {
        expected.add(
            outcome instanceof Outcome.Augmented done ? Bytes.of(writer.write(done, 3)) : outcome);
      }
    }
    var inDocuments = new Answers((index, sample) -> writer.document(index));
    var offHeap = new Answers((index, sample) -> writer.write(sample, 3));
    OutputMemory direct =
        (asked, index, tensors) -> OutputMemory.forImages(tensors, ByteBuffer::allocateDirect);

    try (Worker worker = worker(pipeline, 0)) {
      worker.answer(request, writer, inDocuments);
      worker.answer(request, direct, offHeap);
    }

    assertThat(inDocuments.all).isEqualTo(offHeap.all).isEqualTo(expected).hasSize(6);
  }

  @Test
  void theEngineWritesIntoTheDocumentThatIsDelivered() {
    Pipeline pipeline = Pipelines.parse("p", PIPELINES.get(1));
    var writer = new DocumentWriter(pipeline, Limits.DEFAULT);
    var answers =
        new Answers(
            (index, sample) -> {
              assertThat(sample.tensor("image.2").buffer().array())
                  .isSameAs(writer.document(index));
              return writer.document(index);
            });

    try (Worker worker = worker(pipeline, 0)) {
      worker.answer(request(1), writer, answers);
    }

    assertThat(answers.all).hasAtLeastOneElementOfType(Bytes.class);
  }

  @Test
  void aHostMayRefuseASampleWhenItMakesRoomOrWhenItDelivers() {
    Pipeline pipeline = Pipelines.parse("p", "steps: []");
    Sample sample = Sample.of("a", Photos.of(new Size(8, 8), 1, 120));
    OutputMemory picky =
        (request, index, tensors) -> {
          Limits.DEFAULT.checkBytes("the first", index == 0 ? Long.MAX_VALUE : 0);
          return OutputMemory.FRESH.allocate(request, index, tensors);
        };
    var answers =
        new Answers(
            (index, made) -> {
              Limits.DEFAULT.checkBytes("the second", index == 1 ? Long.MAX_VALUE : 0);
              return new byte[] {7};
            });

    try (Worker worker = worker(pipeline, 0)) {
      worker.answer(new Request(List.of(sample, sample, sample), 0, 0), picky, answers);
    }

    assertThat(answers.all.get(0).toString()).contains("the first takes");
    assertThat(answers.all.get(1).toString()).contains("the second takes");
    assertThat(answers.all.get(2)).isEqualTo(Bytes.of(new byte[] {7}));
  }

  @Test
  void aHostWithNoDocumentsHasItsOwnMemoryAudited() {
    Pipeline pipeline = Pipelines.parse("p", "steps: [random_horizontal_flip]");
    Sample sample =
        Sample.of("a", EncodedImage.of(ImageFiles.png(Photos.of(new Size(64, 64), 1, 120))));
    var answers =
        new Answers(
            (index, made) -> {
              made.tensor("image").buffer().put(0, new byte[index * 4096]);
              return null;
            });

    try (Worker worker = worker(pipeline, 1)) {
      worker.answer(new Request(List.of(sample, sample), 0, 0), OutputMemory.FRESH, answers);
    }

    assertThat(answers.audits)
        .extracting(audit -> audit.agreement().agrees())
        .containsExactly(true, false);
  }

  /** Keeps each document or rejection, and checks that they come in order. */
  private static final class Answers implements ReplySink {
    final List<Object> all = new ArrayList<>();
    final List<AuditResult> audits = new ArrayList<>();
    private final BiFunction<Integer, Outcome.Augmented, byte[]> host;

    Answers(BiFunction<Integer, Outcome.Augmented, byte[]> host) {
      this.host = host;
    }

    @Override
    public byte[] deliver(int index, Outcome.Augmented sample) {
      byte[] document = host.apply(index, sample);
      assertThat(all).hasSize(index);
      all.add(document == null ? sample.id() : Bytes.of(document.clone()));
      return document;
    }

    @Override
    public void reject(int index, Outcome.Rejected rejected) {
      assertThat(all).hasSize(index);
      all.add(rejected);
    }

    @Override
    public void audited(int index, AuditResult result) {
      audits.add(result);
    }
  }
}
