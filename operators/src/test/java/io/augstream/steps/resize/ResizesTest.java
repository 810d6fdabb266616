package io.augstream.steps.resize;

import static io.augstream.steps.Distributions.assertMean;
import static io.augstream.steps.Distributions.assertUniform;
import static io.augstream.steps.Distributions.assertUniformIntegers;
import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.primitive.Resize;
import io.augstream.primitive.Sampling;
import io.augstream.primitive.Warp;
import io.augstream.steps.Contract;
import io.augstream.steps.Pictures;
import io.augstream.steps.StepContract;
import io.augstream.steps.Trial;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class ResizesTest {
  private static final Size PHOTO = new Size(500, 375);

  @Nested
  @Contract(
      step = "resize",
      examples = {
        "size: 32",
        "size: [70, 45], interpolation: bicubic",
        "size: [40, 90], interpolation: nearest",
        "size: 30, antialias: false"
      },
      refused = {
        "",
        "size: [4, 4], max_size: 9",
        "size: 9, max_size: 8",
        "size: 9, interpolation: lanczos"
      },
      keepsSize = false,
      random = false)
  class Fixed extends StepContract {
    @Override
    protected void knownAnswers() {
      assertThat(with("size: 256").sizeAfter(PHOTO)).isEqualTo(new Size(341, 256));
      assertThat(with("size: [256]").sizeAfter(PHOTO.transposed())).isEqualTo(new Size(256, 341));
      assertThat(with("size: [10, 20]").sizeAfter(PHOTO)).isEqualTo(new Size(20, 10));
      assertThat(with("size: 800, max_size: 1000").sizeAfter(PHOTO)).isEqualTo(new Size(1000, 750));
      assertThat(with("max_size: 99").sizeAfter(PHOTO)).isEqualTo(new Size(99, 74));
      assertThat(with("max_size: 9").sizeAfter(new Size(500, 1))).isEqualTo(new Size(9, 1));
      assertThat(with("size: 375").draw(0, PHOTO)).isEmpty();
      with("size: [1, 4]").assertMakes("0 100", "0 25 75 100");
      // OpenCV has no such filter, so the native engine is only held to agreeing on pictures.
      assertThat(Pictures.text(with("size: [1, 2]").made("fused", Pictures.gray("0 70 140 210"))))
          .isEqualTo("50 160");
      with("size: [1, 2], antialias: false").assertMakes("0 70 140 210", "35 175");
      with("size: [1, 2], interpolation: nearest-exact").assertMakes("1 2 3 4 5 6", "2 5");
    }
  }

  @Nested
  @Contract(
      step = "random_resized_crop",
      examples = {"size: 40", "size: [33, 57], scale: [0.5, 1], interpolation: bicubic"},
      refused = {"size: 4, scale: [1, 0.5]", "size: 4, ratio: [0, 1]"},
      keepsSize = false)
  class ResizedCrop extends StepContract {
    @Override
    protected void knownAnswers() {
      assertThat(with("size: 9, scale: [4, 4], ratio: [1, 1]").draw(0, PHOTO))
          .containsExactly(
              Warp.crop(new Rect(62, 0, 375, 375)), new Resize(new Size(9, 9), Sampling.BILINEAR));
    }

    @Test
    void areaIsUniformAndAspectLogUniform() {
      Trial fits = with("size: 9, scale: [0.1, 0.4], ratio: [0.5, 2]");
      Size large = new Size(4000, 4000);
      assertUniform(fits.drawn(Warp.class, large, w -> w.canvas().pixels() / 16e6), 0.0995, 0.4005);
      assertUniform(
          fits.drawn(
              Warp.class, large, w -> Math.log((double) w.canvas().width() / w.canvas().height())),
          -0.695,
          0.695);
      assertUniform(
          fits.drawn(Warp.class, large, w -> -w.matrix().c() / (4000 - w.canvas().width())), 0, 1);
    }

    /** The expected figures are from 40,000 of torchvision's draws. */
    @Test
    void missesSkewItAsInTorchvision() {
      assertMean(
          with("size: 9").drawn(Warp.class, PHOTO, w -> w.canvas().pixels() / 187_500.0), 0.4342);
      assertMean(with("size: 9").drawn(Warp.class, PHOTO, w -> w.canvas().width()), 282.3);
    }
  }

  @Nested
  @Contract(
      step = "random_resize",
      examples = "min_size: 30, max_size: 70",
      refused = "min_size: 9, max_size: 9",
      keepsSize = false)
  class RandomSide extends StepContract {
    @Override
    protected void knownAnswers() {
      assertThat(with("min_size: 256, max_size: 257").sizeAfter(PHOTO))
          .isEqualTo(new Size(341, 256));
    }

    @Test
    void theUpperBoundIsLeftOut() {
      assertUniformIntegers(
          with("min_size: 5, max_size: 9").drawn(Resize.class, PHOTO, r -> r.canvas().height()),
          5,
          8);
    }
  }

  @Nested
  @Contract(
      step = "random_shortest_size",
      examples = "min_size: [32, 40, 64], max_size: 70",
      refused = "min_size: []",
      keepsSize = false)
  class Shortest extends StepContract {
    @Override
    protected void knownAnswers() {
      assertThat(with("min_size: 800, max_size: 1333").sizeAfter(PHOTO))
          .isEqualTo(new Size(1066, 800));
      assertThat(with("min_size: 800, max_size: 1333").sizeAfter(new Size(640, 200)))
          .isEqualTo(new Size(1333, 416));
    }

    @Test
    void everySideIsAsLikely() {
      assertUniformIntegers(
          with("min_size: [5, 6, 7]")
              .drawn(Resize.class, new Size(64, 64), r -> r.canvas().height()),
          5,
          7);
    }
  }

  @Nested
  @Contract(
      step = "scale_jitter",
      examples = "target_size: [64, 64], scale_range: [0.5, 2]",
      refused = "target_size: 9, scale_range: [0, 1]",
      keepsSize = false)
  class Jitter extends StepContract {
    @Override
    protected void knownAnswers() {
      assertThat(with("target_size: [100, 900], scale_range: [2, 2]").sizeAfter(PHOTO))
          .isEqualTo(new Size(200, 150));
    }

    @Test
    void theScaleIsUniform() {
      assertUniform(
          with("target_size: 1024").drawn(Resize.class, PHOTO, r -> r.canvas().width()), 102, 2048);
    }
  }
}
