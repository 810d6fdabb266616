package io.augstream.steps;

import static io.augstream.steps.Distributions.assertShare;
import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.agreement.Agreement;
import io.augstream.codec.ImageFiles;
import io.augstream.image.EncodedImage;
import io.augstream.image.Size;
import io.augstream.pipeline.Pipelines;
import io.augstream.primitive.ColorMatrix;
import io.augstream.primitive.HsvShift;
import io.augstream.primitive.Primitive;
import io.augstream.primitive.Resize;
import io.augstream.sample.Annotations;
import io.augstream.sample.Outcome;
import io.augstream.sample.Sample;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The presets for detection, segmentation, keypoints and CIFAR, on samples with every target. */
class RecipePresetsTest {
  private static final Size SIZE = new Size(160, 120);
  private static final Size PHOTO = new Size(640, 427);
  private static final List<Sample> RECORD =
      IntStream.range(0, 3).mapToObj(RecipePresetsTest::sample).toList();

  private static Sample sample(int number) {
    return Sample.of(
            "s" + number, EncodedImage.of(ImageFiles.jpeg(Pictures.scene(SIZE, number), 90)))
        .with(
            new Annotations(
                null,
                Pictures.mask(SIZE, (x, y) -> x / 40 + y / 60),
                new float[][] {{20, 10, 140, 110}},
                new long[] {number},
                null,
                null,
                null));
  }

  private static Trial preset(String name) {
    return Trial.of(Pipelines.load(name).resolved());
  }

  /** What all of a preset's steps draw, one after another. */
  private static Trial whole(String name) {
    String file = Pipelines.load(name).resolved();
    return Trial.of(
        file.replaceFirst(
            "\"steps\":(\\[.*]),\"views\"",
            "\"steps\":[{\"compose\":{\"transforms\":$1}}],\"views\""));
  }

  @ParameterizedTest
  @CsvSource({
    "yolo, 640, 640",
    "lsj, 1024, 1024",
    "cityscapes, 512, 1024",
    "coco-keypoints, 256, 192",
    "cifar, 32, 32",
    "detr,,"
  })
  void aPresetMakesItsSizeAlikeOnBothEngines(String name, Integer height, Integer width) {
    Trial trial = preset(name);
    List<Outcome> reference = trial.run("native", RECORD, 0);
    for (Outcome outcome : trial.run("fused", RECORD, 0)) {
      Outcome.Augmented made = Trial.delivered(outcome);
      assertThat(made.tensor("mask").shape()).isEqualTo(made.tensor("image").shape().subList(1, 3));
      if (height != null) {
        assertThat(made.tensor("image").shape()).containsExactly(3, height, width);
      }
      assertThat(
              Agreement.of(
                      made, reference.get(RECORD.indexOf(made.sample())), trial.pipeline().output())
                  .reason())
          .isEmpty();
    }
  }

  @Test
  void detrCropsHalfTheTimeAndKeepsToItsSides() {
    List<List<Primitive>> draws = whole("detr").draws(PHOTO);
    assertShare(draws, drawn -> drawn.stream().filter(Resize.class::isInstance).count() == 2, 0.5);
    assertThat(draws.stream().map(drawn -> Primitive.sizeAfter(PHOTO, drawn)))
        .allMatch(
            size ->
                Math.min(size.width(), size.height()) >= 479
                    && Math.min(size.width(), size.height()) <= 800
                    && size.width() <= 1333);
  }

  @Test
  void cityscapesPutsContrastBeforeOrAfterTheColors() {
    List<String> orders =
        whole("cityscapes").draws(new Size(2048, 1024)).stream()
            .map(
                drawn ->
                    drawn.stream().map(RecipePresetsTest::initial).collect(Collectors.joining()))
            .toList();
    assertThat(orders).allMatch(order -> order.matches("b?(c?s?h?|s?h?c)"));
    assertShare(orders, order -> order.contains("b"), 0.5);
    assertShare(orders, order -> order.contains("cs"), 0.125);
    assertShare(orders, order -> order.matches(".*s.?c"), 0.125);
  }

  /** Of brightness, contrast, saturation or hue. */
  private static String initial(Primitive primitive) {
    if (primitive instanceof ColorMatrix matrix) {
      return matrix.entries()[0] == 1 ? "b" : "c";
    }
    return primitive instanceof HsvShift shift ? (shift.turnsOnly() ? "h" : "s") : "";
  }
}
