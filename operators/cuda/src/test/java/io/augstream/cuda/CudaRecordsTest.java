package io.augstream.cuda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.augstream.Augmenter;
import io.augstream.Engines;
import io.augstream.codec.ImageFiles;
import io.augstream.codec.Photos;
import io.augstream.codec.jpeg.Jpegs;
import io.augstream.cuda.device.CudaStream;
import io.augstream.cuda.device.Gpu;
import io.augstream.cuda.device.Shim;
import io.augstream.cuda.device.TestGpu;
import io.augstream.engine.Engine;
import io.augstream.engine.GpuException;
import io.augstream.engine.GpuUsage;
import io.augstream.image.Bytes;
import io.augstream.image.EncodedImage;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.pipeline.Pipeline;
import io.augstream.pipeline.Pipelines;
import io.augstream.sample.Annotations;
import io.augstream.sample.Limits;
import io.augstream.sample.Outcome;
import io.augstream.sample.Sample;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole records on the cuda engine, on a GPU if there is one and else on the shim. */
class CudaRecordsTest {
  private static final Size SIZE = new Size(120, 90);
  private static final Pipeline JITTER =
      Pipelines.parse(
          "jitter", "steps: [{random_resized_crop: {size: 48}}, {color_jitter: {contrast: 0.4}}]");

  /** Indexed and plain JPEGs, a PNG and a file that is cut short, in turn. */
  private static List<Sample> record(int samples) {
    List<Sample> record = new ArrayList<>();
    for (int i = 0; i < samples; i++) {
      RgbImage photo = Photos.of(SIZE, i, 12);
      byte[] jpeg = ImageFiles.jpeg(photo, 90);
      EncodedImage file =
          switch (i % 4) {
            case 0 -> new EncodedImage(Bytes.of(jpeg), Bytes.of(Jpegs.index(jpeg)));
            case 1 -> EncodedImage.of(jpeg);
            case 2 -> EncodedImage.of(Arrays.copyOf(jpeg, jpeg.length / 2));
            default -> EncodedImage.of(ImageFiles.png(photo));
          };
      record.add(Sample.of("s" + i, file).with(Annotations.ofLabel(i)));
    }
    return record;
  }

  /** Each sample's route and tensors, or its rejection. */
  private static List<Object> results(Augmenter augmenter, List<Sample> record, int epoch) {
    List<Object> results = new ArrayList<>();
    augmenter.process(
        record,
        1,
        epoch,
        outcome ->
            results.add(
                outcome instanceof Outcome.Augmented done
                    ? List.of(done.costs().route(), done.copy().tensors())
                    : outcome));
    return results;
  }

  private static List<Object> results(Pipeline pipeline, Engine engine, List<Sample> record) {
    try (Augmenter augmenter = new Augmenter(pipeline, engine, Limits.DEFAULT)) {
      return results(augmenter, record, 0);
    }
  }

  private static List<Object> onFused(Pipeline pipeline, List<Sample> record) {
    return results(pipeline, Engines.create("fused"), record);
  }

  private static Engine withStreamsOf(long bytes) {
    return new CudaEngine(() -> TestGpu.stream(bytes), null);
  }

  @ParameterizedTest
  @MethodSource("io.augstream.pipeline.Pipelines#presets")
  void everyPresetGivesTheBytesThatFusedDoes(String preset) throws IOException {
    var mask = new BufferedImage(SIZE.width(), SIZE.height(), BufferedImage.TYPE_BYTE_GRAY);
    mask.getRaster().setSample(50, 40, 0, 7);
    var png = new ByteArrayOutputStream();
    ImageIO.write(mask, "png", png);
    float[][] joints = new float[17][];
    Arrays.setAll(joints, joint -> new float[] {30 + 3 * joint, 20 + 2 * joint, 2});
    Annotations targets =
        List.of("cityscapes", "coco-keypoints", "detr", "lsj", "yolo").contains(preset)
            ? new Annotations(
                null,
                preset.equals("cityscapes") ? Bytes.of(png.toByteArray()) : null,
                new float[][] {{20, 10, 100, 80}},
                new long[] {3},
                preset.equals("coco-keypoints") ? new float[][][] {joints} : null,
                null,
                null)
            : Annotations.ofLabel(3);
    List<Sample> record = record(4).stream().map(sample -> sample.with(targets)).toList();
    Pipeline pipeline = Pipelines.load(preset);

    List<Object> results =
        results(
            pipeline,
            new CudaEngine(() -> new CudaStream(TestGpu.open(), 256 << 20), null),
            record);

    assertThat(results).filteredOn(Outcome.Rejected.class::isInstance).hasSize(1);
    assertThat(results).isEqualTo(onFused(pipeline, record));
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 300_000, Long.MAX_VALUE})
  void aBatchIsSplitUntilItFitsAndGivesTheSameBytes(long streamBytes) {
    List<Sample> record = record(70);
    assertThat(results(JITTER, withStreamsOf(streamBytes), record))
        .isEqualTo(onFused(JITTER, record));
  }

  @Test
  void aForgedIndexCostsNoOtherSampleAndShowsWhatFusedDoes() {
    Random random = new Random(5);
    List<Sample> record = new ArrayList<>(record(40));
    for (int i = 0; i < record.size(); i += 4) {
      EncodedImage file = (EncodedImage) record.get(i).picture();
      byte[] index = file.seekIndex().copy();
      for (int spoilt = 0; spoilt < 6; spoilt++) {
        index[random.nextInt(16, index.length - 4)] ^= (byte) (1 << random.nextInt(8));
      }
      record.set(
          i, record.get(i).with(new EncodedImage(file.bytes(), Bytes.of(Jpegs.resealed(index)))));
    }
    assertThat(results(JITTER, withStreamsOf(Long.MAX_VALUE), record))
        .isEqualTo(onFused(JITTER, record));
  }

  @Test
  void memoryStaysFlatAndIsAllGivenBack() {
    Gpu gpu = TestGpu.open();
    GpuUsage usage = GpuUsage.all().get(0);
    long before = usage.bytes();
    List<Sample> record = record(48);
    try (Augmenter augmenter =
        new Augmenter(
            JITTER, new CudaEngine(() -> new CudaStream(gpu, 256 << 20), null), Limits.DEFAULT)) {
      long[] held = new long[24];
      for (int epoch = 0; epoch < held.length; epoch++) {
        results(augmenter, record, epoch);
        held[epoch] = usage.bytes() - before;
      }
      assertThat(held[held.length - 1]).isPositive().isLessThanOrEqualTo(3 * held[3] / 2);
    }
    assertThat(usage.bytes()).isEqualTo(before);
  }

  @Test
  void aFullGpuRejectsAHugePictureButFailsOnAnOrdinaryOne() {
    Shim shim = TestGpu.shim();
    List<Sample> record = List.of(Sample.of("huge", Photos.of(1500, 1500, 1)), record(1).get(0));
    Pipeline halve = Pipelines.parse("halve", "steps: [{resize: {size: 48}}]");
    try {
      shim.shimCapacity(shim.shimHeld() + (4 << 20));
      List<Object> results = results(halve, withStreamsOf(1 << 20), record);
      assertThat(results.get(0).toString()).contains("TOO_LARGE", "too large for the card");
      assertThat(results.get(1)).isEqualTo(onFused(halve, record).get(1));

      shim.shimCapacity(shim.shimHeld());
      assertThatThrownBy(() -> results(halve, withStreamsOf(1 << 20), record.subList(1, 2)))
          .hasMessageContaining("the card is full")
          .isInstanceOfSatisfying(GpuException.class, e -> assertThat(e.poisoned()).isFalse());
    } finally {
      shim.shimCapacity(8L << 30);
    }
  }

  @Test
  void aPoisonedContextYieldsNoOutput() {
    Shim shim = TestGpu.shim();
    List<Outcome> outcomes = new ArrayList<>();
    try (Augmenter augmenter =
        new Augmenter(
            JITTER,
            new CudaEngine(() -> new CudaStream(TestGpu.open(), 256 << 20), null),
            Limits.DEFAULT)) {
      results(augmenter, record(8), 0);
      shim.shimPoison(Shim.ILLEGAL_ADDRESS);
      assertThatThrownBy(() -> augmenter.process(record(8), 1, 0, outcomes::add))
          .isInstanceOfSatisfying(GpuException.class, e -> assertThat(e.poisoned()).isTrue());
    } finally {
      shim.shimPoison(0);
    }
    assertThat(outcomes).isEmpty();
  }

  @Test
  void launchesDoNotGrowWithTheBatch() {
    Shim shim = TestGpu.shim();
    long[] launches = new long[2];
    for (int i = 0; i < 2; i++) {
      long before = shim.shimLaunches();
      results(
          JITTER,
          new CudaEngine(() -> new CudaStream(TestGpu.open(), 256 << 20), null),
          record(i == 0 ? 48 : 192));
      launches[i] = shim.shimLaunches() - before;
    }
    assertThat(launches[1]).isPositive().isEqualTo(launches[0]);
  }
}
