package io.augstream;

import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.codec.ChildJvm;
import io.augstream.codec.ImageFiles;
import io.augstream.codec.Photos;
import io.augstream.image.EncodedImage;
import io.augstream.image.RgbImage;
import io.augstream.pipeline.Pipelines;
import io.augstream.sample.Annotations;
import io.augstream.sample.Fault;
import io.augstream.sample.Outcome;
import io.augstream.sample.Sample;
import io.augstream.sample.Tensor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AugmenterTest {
  private static final String TURNS = "steps: [{random_rotation: {degrees: 90}}]\n";
  private static final RgbImage PHOTO = Photos.of(24, 20, 1);

  private static List<Outcome> process(
      String pipeline, List<Sample> record, long seed, long epoch) {
    List<Outcome> outcomes = new ArrayList<>();
    try (Augmenter augmenter = Augmenter.of(Pipelines.parse("test", pipeline))) {
      augmenter.process(
          record,
          seed,
          epoch,
          outcome ->
              outcomes.add(outcome instanceof Outcome.Augmented done ? done.copy() : outcome));
    }
    return outcomes;
  }

  private static List<Tensor> tensors(Outcome outcome) {
    return ((Outcome.Augmented) outcome).tensors();
  }

  private static List<Sample> labeled(int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> Sample.of("s" + i, Photos.of(24, 20, i)).with(Annotations.ofLabel(i)))
        .toList();
  }

  @Test
  void drawsChangeWithSeedEpochIdAndRepeat() {
    Sample sample = Sample.of("a", PHOTO);
    Sample repeated = new Sample("a", 1, PHOTO, Annotations.NONE, Sample.NO_EXTRA);
    List<Outcome> outcomes = process(TURNS, List.of(sample, repeated, Sample.of("b", PHOTO)), 0, 0);
    outcomes.addAll(process(TURNS, List.of(sample), 1, 0));
    outcomes.addAll(process(TURNS, List.of(sample), 0, 1));
    assertThat(outcomes).extracting(AugmenterTest::tensors).doesNotHaveDuplicates();
  }

  @Test
  void drawsDoNotChangeWithTheRestOfTheRecord() {
    List<Sample> record = labeled(5);
    assertThat(tensors(process(TURNS, record, 3, 4).get(2)))
        .isEqualTo(tensors(process(TURNS, record.subList(2, 3), 3, 4).get(0)));
  }

  @Test
  void countedViewsAreDrawnAfreshAndListedOnesShareTheSteps() {
    List<Sample> record = List.of(Sample.of("a", PHOTO));
    Outcome.Augmented counted =
        (Outcome.Augmented) process(TURNS + "views: 2", record, 0, 0).get(0);
    assertThat(counted.tensor("image.0").data()).isNotEqualTo(counted.tensor("image.1").data());

    Outcome.Augmented listed =
        (Outcome.Augmented)
            process(TURNS + "views: [{count: 2, " + TURNS.strip() + "}]", record, 0, 0).get(0);
    assertThat(listed.drawn().get(0).get(0)).isEqualTo(listed.drawn().get(1).get(0));
    assertThat(listed.drawn().get(0).get(1)).isNotEqualTo(listed.drawn().get(1).get(1));
  }

  @Test
  void partnersComeFromTheRecordLessItsRejections() {
    String mixes = "steps: [random_horizontal_flip, mix_up, cut_mix]";
    List<Sample> good = labeled(4);
    byte[] jpeg = ImageFiles.jpeg(Photos.of(64, 64, 1), 90);
    List<Sample> record = new ArrayList<>(good);
    record.add(1, Sample.of("cut", EncodedImage.of(Arrays.copyOf(jpeg, jpeg.length - 200))));

    List<Outcome> outcomes = process(mixes, record, 0, 0);
    try (Augmenter augmenter = Augmenter.of(Pipelines.parse("test", mixes))) {
      assertThat(tensors(augmenter.replay(record, 3, 0, 0))).isEqualTo(tensors(outcomes.get(3)));
    }
    assertThat(outcomes.remove(1))
        .isInstanceOfSatisfying(
            Outcome.Rejected.class,
            rejected -> assertThat(rejected.fault()).isEqualTo(Fault.CUT_SHORT));
    assertThat(outcomes.stream().map(AugmenterTest::tensors).toList())
        .isEqualTo(process(mixes, good, 0, 0).stream().map(AugmenterTest::tensors).toList());
  }

  @Test
  void aSampleTooLargeForTheHeapIsRejectedAlone(@TempDir Path folder)
      throws IOException, InterruptedException {
    ChildJvm child = ChildJvm.run(folder, SmallHeap.class.getName(), List.of());
    assertThat(child.output()).contains("TOO_LARGE", "14000 x 14000", "-Xmx", "next: Augmented");
  }

  /** Measures a canvas of 784 MB in the child's heap of 512. */
  static final class SmallHeap {
    private SmallHeap() {}

    public static void main(String[] args) {
      String pipeline =
          "steps: [{resize: {size: 14000, max_size: 14001}}, {color_jitter: {contrast: 0.5}}, {center_crop: {size: 8}}]";
      List<Outcome> outcomes =
          process(
              pipeline,
              List.of(
                  Sample.of("square", Photos.of(9, 9, 1)),
                  Sample.of("thin", Photos.of(2000, 1, 1))),
              0,
              0);
      System.out.println(outcomes.get(0) + "; next: " + outcomes.get(1).getClass().getSimpleName());
    }
  }

  @Test
  void aCanvasOrAnOutputPastItsLimitIsRefusedBeforeItIsMade() {
    List<Sample> record = List.of(Sample.of("a", PHOTO));
    assertThat(
            process(
                    "steps: [{resize: {size: [16000, 16000]}}, {center_crop: {size: 8}}]",
                    record,
                    0,
                    0)
                .toString())
        .contains("TOO_LARGE", "--max-pixels");
    assertThat(process("steps: [{resize: {size: [5000, 5000]}}]", record, 0, 0).toString())
        .contains("TOO_LARGE", "--max-record-bytes");
  }
}
