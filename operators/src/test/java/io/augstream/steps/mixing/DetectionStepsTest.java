package io.augstream.steps.mixing;

import static io.augstream.steps.Distributions.assertShare;
import static io.augstream.steps.Distributions.assertUniform;
import static io.augstream.steps.Distributions.assertUniformIntegers;
import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.image.Rect;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.primitive.HsvShift;
import io.augstream.primitive.Patch;
import io.augstream.primitive.Warp;
import io.augstream.sample.Annotations;
import io.augstream.sample.Outcome;
import io.augstream.sample.Sample;
import io.augstream.steps.Contract;
import io.augstream.steps.Pictures;
import io.augstream.steps.StepContract;
import io.augstream.steps.Trial;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class DetectionStepsTest {
  private static final Size PHOTO = new Size(500, 375);

  @Nested
  @Contract(
      step = "mosaic",
      examples = {"size: [96, 120]", "size: 80, center_range: [0, 1]"},
      refused = "size: 8, center_range: [0, 2]",
      keepsSize = false)
  class Mosaics extends StepContract {
    private static Sample tile(int level) {
      Size size = new Size(2, 1);
      return Sample.of("tile " + level, Pictures.of(size, (x, y, channel) -> level))
          .with(
              new Annotations(
                  null,
                  Pictures.mask(size, (x, y) -> level),
                  new float[][] {{0, 0, 2, 1}},
                  new long[] {level},
                  null,
                  null,
                  null));
    }

    @Override
    protected void knownAnswers() {
      Trial trial = with("size: [2, 6], center_range: [0.5, 0.5], fill: 9, fill_mask: 9");
      for (Outcome.Augmented made : trial.onEachEngine(tile(1), tile(2), tile(3), tile(4))) {
        RgbImage picture = trial.picture(made, "");
        assertThat(Pictures.text(picture)).matches("9 (.) \\1 (.) \\2 9 / 9 (.) \\3 (.) \\4 9");
        assertThat(Trial.elements(made.tensor("mask")))
            .containsExactly(
                IntStream.range(0, 12).mapToDouble(i -> picture.at(i % 6, i / 6, 0)).toArray());
        double[] labels = Trial.elements(made.tensor("box_labels"));
        double[] boxes = Trial.elements(made.tensor("boxes"));
        assertThat(labels).containsExactlyInAnyOrder(1, 2, 3, 4);
        for (int i = 0; i < 4; i++) {
          assertThat(picture.at((int) boxes[4 * i], (int) boxes[4 * i + 1], 0))
              .isEqualTo((int) labels[i]);
          assertThat(boxes[4 * i + 2] - boxes[4 * i]).isEqualTo(2);
        }
      }
    }

    @Test
    void aSampleAloneIsItsOwnPartner() {
      with("size: [2, 2], center_range: [0.5, 0.5]").assertMakes("7", "7 7 / 7 7");
    }

    @Test
    void theSampleTakesAnyQuadrantAroundAnyPoint() {
      List<Warp> placings = with("size: 4000").drawn(Warp.class, new Size(3000, 3000));
      assertShare(placings, warp -> warp.matrix().c() < 0 && warp.matrix().f() > 0, 0.25);
      assertUniform(
          placings.stream()
              .mapToDouble(
                  warp -> warp.matrix().c() < 0 ? warp.matrix().c() + 3000 : warp.matrix().c())
              .toArray(),
          1000,
          3000);
    }
  }

  @Nested
  @Contract(
      step = "letterbox",
      examples = {"size: 80", "size: [40, 50], stride: 8, antialias: false"},
      refused = "size: 8, stride: 0",
      keepsSize = false,
      random = false)
  class Letterboxes extends StepContract {
    @Override
    protected void knownAnswers() {
      with("size: [4, 2]").assertMakes("1 2", "114 114 / 1 2 / 114 114 / 114 114");
      with("size: [1, 4], fill: 9").assertMakes("2 2 / 4 4", "9 3 9 9");
      with("size: 3, scale_up: false, fill: 0").assertMakes("1", "0 0 0 / 0 1 0 / 0 0 0");
      assertThat(with("size: 640, stride: 32").sizeAfter(new Size(1280, 720)))
          .isEqualTo(new Size(640, 384));
      assertThat(with("size: [375, 500]").draw(0, PHOTO)).isEmpty();
    }
  }

  @Nested
  @Contract(
      step = "random_size_crop",
      examples = "side: [36, 56]",
      refused = "side: [9, 3]",
      keepsSize = false)
  class AnySize extends StepContract {
    @Override
    protected void knownAnswers() {
      Trial trial = with("side: [372, 379]");
      assertUniformIntegers(
          trial.drawn(Warp.class, PHOTO, warp -> warp.canvas().width()), 372, 379);
      assertUniformIntegers(
          trial.drawn(Warp.class, PHOTO, warp -> warp.canvas().height()), 372, 375);
      assertUniformIntegers(
          with("side: 497").drawn(Warp.class, PHOTO, warp -> 0 - warp.matrix().c()), 0, 3);
      assertThat(with("side: [600, 700]").sizeAfter(PHOTO)).isEqualTo(PHOTO);
    }
  }

  @Nested
  @Contract(
      step = "fixed_size_crop",
      examples = {"size: 40", "size: [64, 50]"},
      refused = "size: 0",
      keepsSize = false)
  class FixedSize extends StepContract {
    @Override
    protected void knownAnswers() {
      with("size: [2, 3]").assertMakes("1 2", "1 2 128 / 128 128 128");
      List<Warp> crops = with("size: [175, 100]").drawn(Warp.class, PHOTO);
      assertThat(crops)
          .as("one fraction sets both offsets")
          .allMatch(warp -> Math.abs(warp.matrix().c() - 2 * warp.matrix().f()) <= 1);
      assertUniform(crops.stream().mapToDouble(warp -> -warp.matrix().c()).toArray(), 0, 400);
    }
  }

  @Nested
  @Contract(
      step = "hsv_gain",
      examples = "hue: 0.015, saturation: 0.7, value: 0.4",
      refused = "value: 1.5")
  class Gains extends StepContract {
    @Override
    protected void knownAnswers() {
      with("saturation: [-0.5, -0.5], value: [0.25, 0.25]")
          .assertMakes(Pictures.row(160, 80, 0, 240, 240, 240), 0, 200, 150, 100, 255, 255, 255);
      Trial yolo = with("hue: 0.015, saturation: 0.7, value: 0.4");
      assertUniform(yolo.drawn(HsvShift.class, PHOTO, shift -> 360 * shift.turn()), -2.7, 2.7);
      assertUniform(yolo.drawn(HsvShift.class, PHOTO, HsvShift::saturationGain), 0.3, 1.7);
      assertUniform(yolo.drawn(HsvShift.class, PHOTO, HsvShift::valueGain), 0.6, 1.4);
    }
  }

  @Nested
  @Contract(
      step = "cutout",
      examples = {"size: 16", "size: [5, 9], holes: 3, fill: 7"},
      refused = "size: 4, holes: 0")
  class Cutouts extends StepContract {
    @Override
    protected void knownAnswers() {
      with("size: 8", "output: {mean: 0.4}").assertMakes("1 2 / 3 4", "102 102 / 102 102");
      List<Rect> holes =
          with("size: 4").drawn(Patch.class, new Size(5, 1)).stream().map(Patch::area).toList();
      // Centered on each of the five pixels in turn, and clipped.
      assertThat(Set.copyOf(holes))
          .containsOnly(
              new Rect(0, 0, 2, 1),
              new Rect(0, 0, 3, 1),
              new Rect(0, 0, 4, 1),
              new Rect(1, 0, 4, 1),
              new Rect(2, 0, 3, 1))
          .allSatisfy(hole -> assertShare(holes, hole::equals, 0.2));
    }
  }
}
