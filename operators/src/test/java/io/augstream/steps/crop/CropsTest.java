package io.augstream.steps.crop;

import static io.augstream.steps.Distributions.assertMean;
import static io.augstream.steps.Distributions.assertShare;
import static io.augstream.steps.Distributions.assertUniform;
import static io.augstream.steps.Distributions.assertUniformIntegers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.primitive.Primitive;
import io.augstream.primitive.Warp;
import io.augstream.sample.Annotations;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Outcome;
import io.augstream.sample.Sample;
import io.augstream.steps.Contract;
import io.augstream.steps.Pictures;
import io.augstream.steps.StepContract;
import io.augstream.steps.Trial;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

/** Flips, crops and pads: the steps that move whole pixels. */
class CropsTest {
  private static final String SIX = "1 2 3 / 4 5 6";
  private static final Size PHOTO = new Size(500, 375);

  @Nested
  @Contract(step = "random_horizontal_flip", random = false, refused = "p: 1.5")
  class HorizontalFlip extends StepContract {
    @Override
    protected void knownAnswers() {
      with("").assertMakes(SIX, "3 2 1 / 6 5 4");
    }

    @Test
    void runsHalfTheTimeByDefault() {
      assertShare(Trial.of("random_horizontal_flip", "").draws(PHOTO), List::isEmpty, 0.5);
    }
  }

  @Nested
  @Contract(step = "random_vertical_flip", random = false)
  class VerticalFlip extends StepContract {
    @Override
    protected void knownAnswers() {
      with("").assertMakes(SIX, "4 5 6 / 1 2 3");
    }
  }

  @Nested
  @Contract(
      step = "center_crop",
      examples = {"size: [31, 40]", "size: [70, 41], fill: [9, 99, 199]"},
      refused = {"size: 0", "size: [1, 2, 3]", "size: 4, fill: 256"},
      keepsSize = false,
      random = false)
  class Center extends StepContract {
    @Override
    protected void knownAnswers() {
      with("size: [1, 2]").assertMakes("1 2 3", "1 2");
      with("size: [1, 2]").assertMakes("1 2 3 4 5", "3 4");
      with("size: [1, 2], rounding: down").assertMakes("1 2 3 4 5", "2 3");
      with("size: [2, 4], fill: 9").assertMakes("1", "9 1 9 9 / 9 9 9 9");
      assertThat(with("size: [375, 500]").draw(0, PHOTO)).isEmpty();
    }
  }

  @Nested
  @Contract(
      step = "pad",
      examples = {
        "padding: [3, 5, 8, 13], fill: mean",
        "padding: 9, padding_mode: reflect",
        "padding: [4, 2], padding_mode: edge",
        "padding: 5, padding_mode: symmetric",
        "padding: [-3, 2]"
      },
      refused = {"padding: [1, 2, 3]", "padding: 1, padding_mode: wrap"},
      keepsSize = false,
      random = false)
  class Pads extends StepContract {
    @Override
    protected void knownAnswers() {
      with("padding: [1, 0, 2, 1], fill: 9").assertMakes("1", "9 1 9 9 / 9 9 9 9");
      with("padding: [2, 0], padding_mode: edge").assertMakes("1 2 3", "1 1 1 2 3 3 3");
      with("padding: [2, 0], padding_mode: reflect").assertMakes("1 2 3", "3 2 1 2 3 2 1");
      with("padding: [2, 0], padding_mode: symmetric").assertMakes("1 2 3", "2 1 1 2 3 3 2");
      with("padding: [-1, 0]").assertMakes("1 2 3", "2");
      with("padding: [1, 0, 0, 0], fill: mean", "output: {mean: [0.485, 0.456, 0.406]}")
          .assertMakes(Pictures.row(1, 2, 3), 0, 124, 116, 104, 1, 2, 3);
    }
  }

  @Nested
  @Contract(
      step = "random_crop",
      examples = {
        "size: [32, 40]",
        "size: 48, padding: 4, padding_mode: reflect",
        "size: 64, pad_if_needed: true"
      },
      refused = {"size: 4, padding: -1"},
      keepsSize = false)
  class Crop extends StepContract {
    @Override
    protected void knownAnswers() {
      with("size: [1, 5], padding: [1, 0], fill: 9").assertMakes("1 2 3", "9 1 2 3 9");
      assertThatThrownBy(() -> with("size: 376").draw(0, PHOTO))
          .isInstanceOf(BadSampleException.class)
          .hasMessageContaining("500 x 375");
    }

    @Test
    void everyOffsetIsAsLikely() {
      Trial padded = with("size: 32, padding: 4");
      assertUniformIntegers(padded.drawn(Warp.class, new Size(33, 32), w -> w.matrix().c()), -5, 4);
      Trial small = with("size: 32, pad_if_needed: true");
      assertUniformIntegers(small.drawn(Warp.class, new Size(32, 29), w -> w.matrix().f()), 0, 3);
    }
  }

  @Nested
  @Contract(step = "five_crop", examples = "size: [30, 41]", keepsSize = false, random = false)
  class Five extends StepContract {
    @Override
    protected void knownAnswers() {
      assertViews(with("size: 1"), "1 2 3 / 4 5 6 / 7 8 9", "1", "3", "7", "9", "5");
    }
  }

  @Nested
  @Contract(
      step = "ten_crop",
      examples = {"size: [30, 41]", "size: 40, vertical_flip: true"},
      keepsSize = false,
      random = false)
  class Ten extends StepContract {
    @Override
    protected void knownAnswers() {
      assertViews(
          with("size: [1, 2]"),
          SIX,
          "1 2",
          "2 3",
          "4 5",
          "5 6",
          "1 2",
          "3 2",
          "2 1",
          "6 5",
          "5 4",
          "3 2");
      assertViews(
          with("size: 1, vertical_flip: true"),
          SIX,
          "1",
          "3",
          "4",
          "6",
          "2",
          "4",
          "6",
          "1",
          "3",
          "5");
    }
  }

  @Nested
  @Contract(
      step = "random_zoom_out",
      examples = "side_range: [1, 2], fill: 114",
      refused = "side_range: [0.5, 2]",
      keepsSize = false)
  class ZoomOut extends StepContract {
    @Override
    protected void knownAnswers() {
      assertThat(with("side_range: [1.5, 1.5]").sizeAfter(PHOTO)).isEqualTo(new Size(750, 562));
    }

    @Test
    void sizeAndPlaceAreUniform() {
      assertUniform(with("").drawn(Warp.class, PHOTO, w -> w.canvas().width()), 500, 2000);
      assertUniform(
          with("side_range: [3, 3]").drawn(Warp.class, PHOTO, w -> w.matrix().f()), 0, 750);
    }
  }

  @Nested
  @Contract(
      step = "random_iou_crop",
      refused = {"min_scale: 0.9, max_scale: 0.5", "sampler_options: []"},
      keepsSize = false)
  class IouCrop extends StepContract {
    private final float[] box = {100, 50, 300, 250};

    @Override
    protected void knownAnswers() {
      assertThat(with("").draws(PHOTO)).as("with no boxes").containsOnly(List.of());
      assertThat(with("sampler_options: [0.99]").draw(0, PHOTO, new float[] {1, 1, 2, 2}))
          .isEmpty();
    }

    @Test
    void keepsOnlyTheBoxesCenteredInTheCrop() {
      float[][] boxes = {{10, 10, 50, 38}, {0, 0, 60, 14}};
      Annotations given = new Annotations(null, null, boxes, new long[2], null, null, null);
      List<Sample> record =
          IntStream.range(0, 40)
              .mapToObj(i -> Sample.of("s" + i, RgbImage.black(new Size(60, 48))).with(given))
              .toList();
      for (Outcome outcome : with("min_scale: 0.7, sampler_options: [0]").run("fused", record, 0)) {
        Outcome.Augmented made = Trial.delivered(outcome);
        boolean holdsSecondCenter = -((Warp) made.drawn().get(0).get(0)).matrix().f() < 7;
        assertThat(made.tensor("box_index").elements()).isEqualTo(holdsSecondCenter ? 2 : 1);
      }
    }

    /** The expected figures are from 6,000 of torchvision's draws. */
    @Test
    void cropsAsOftenAndAsWideAsTorchvision() {
      List<List<Primitive>> draws = with("").draws(new Size(400, 300), box);
      assertShare(draws, List::isEmpty, 0.175);
      assertMean(
          draws.stream().flatMap(List::stream).mapToDouble(w -> w.size(PHOTO).width()).toArray(),
          250);
    }
  }

  private static void assertViews(Trial trial, String input, String... views) {
    for (Outcome.Augmented made : trial.onEachEngine(Sample.of("a", Pictures.gray(input)))) {
      assertThat(
              IntStream.range(0, made.drawn().size())
                  .mapToObj(view -> Pictures.text(trial.picture(made, "." + view))))
          .containsExactly(views);
    }
  }
}
