package io.augstream.steps.filter;

import static io.augstream.steps.Distributions.assertMean;
import static io.augstream.steps.Distributions.assertShare;
import static io.augstream.steps.Distributions.assertUniform;
import static io.augstream.steps.Distributions.assertUniformIntegers;
import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.image.Rgb;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.primitive.Blur;
import io.augstream.primitive.Convolution;
import io.augstream.primitive.Filter;
import io.augstream.primitive.Noise;
import io.augstream.primitive.Patch;
import io.augstream.steps.Contract;
import io.augstream.steps.Pictures;
import io.augstream.steps.StepContract;
import io.augstream.steps.Trial;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class BlursAndNoiseTest {
  private static final Size SIZE = new Size(100, 50);

  @Nested
  @Contract(
      step = "blur",
      refused = {"blur_limit: 1", "blur_limit: [7, 3]"})
  class Box extends StepContract {
    @Override
    protected void knownAnswers() {
      with("blur_limit: 3").assertMakes("0 90 0 0 30", "60 30 30 10 10");
      assertUniformIntegers(
          with("").drawn(Blur.class, SIZE, blur -> (blur.vertical().length - 1) / 2.0), 1, 3);
      assertThat(
              with("blur_limit: [4, 6]").drawn(Blur.class, SIZE, blur -> blur.horizontal().length))
          .containsOnly(5, 7);
    }
  }

  @Nested
  @Contract(step = "median_blur", refused = "blur_limit: 999")
  class Median extends StepContract {
    @Override
    protected void knownAnswers() {
      with("blur_limit: 3").assertMakes("5 90 7 8 30", "5 7 8 8 30");
      assertThat(with("blur_limit: 9").drawn(Filter.Median.class, SIZE, Filter.Median::side))
          .containsOnly(3, 5, 7, 9);
    }
  }

  @Nested
  @Contract(
      step = "motion_blur",
      examples = {"", "blur_limit: [9, 15], allow_shifted: false"},
      refused = {"angle_range: [-9, 9]", "direction_range: [0, 2]"})
  class Motion extends StepContract {
    @Override
    protected void knownAnswers() {
      float[] albumentations = new float[25];
      IntStream.of(6, 12, 18, 19).forEach(cell -> albumentations[cell] = 0.25f);
      assertThat(
              with("blur_limit: [5, 5], allow_shifted: false, angle_range: [31, 31], direction_range: [0.5, 0.5]")
                  .draw(0, SIZE))
          .containsExactly(new Convolution(5, albumentations, false));
      with("blur_limit: 3, allow_shifted: false, angle_range: [0, 0], direction_range: [-1, -1]")
          .assertMakes("0 0 90 0 0", "0 0 45 45 0");
    }

    @Test
    void everyStreakKeepsTheBrightness() {
      assertThat(with("blur_limit: 21").drawn(Convolution.class, SIZE))
          .allMatch(
              streak ->
                  Math.abs(
                          IntStream.range(0, streak.weights().length)
                                  .mapToDouble(i -> streak.weights()[i])
                                  .sum()
                              - 1)
                      < 1e-5);
    }

    @Test
    void aStreakIsShiftedByUpToHalfItsReach() {
      Trial level = with("blur_limit: [9, 9], angle_range: [0, 0], direction_range: [0, 0]");
      assertShare(level.drawn(Convolution.class, SIZE), streak -> streak.weights()[40] > 0, 0.25);
    }
  }

  @Nested
  @Contract(
      step = "sharpen",
      examples = {"", "method: gaussian, kernel_size: 6"},
      refused = {"alpha: [0, 2]", "kernel_size: 1"})
  class Sharper extends StepContract {
    @Override
    protected void knownAnswers() {
      with("alpha: [0.5, 0.5], lightness: [1, 1]")
          .assertMakes("100 100 120 100 100", "100 70 180 70 100");
      with("alpha: [0.5, 0.5], lightness: [0.6, 0.6]").assertMakes("100 100", "80 80");
      with("alpha: [1, 1], method: gaussian, kernel_size: 3, sigma: 1000")
          .assertMakes("100 100 130 100 100", "100 90 150 90 100");
      assertUniform(
          with("").drawn(Convolution.class, SIZE, kernel -> -kernel.weights()[0]), 0.2, 0.5);
    }
  }

  @Nested
  @Contract(
      step = "gauss_noise",
      examples = {"", "per_channel: false, mean_range: [-0.1, 0.1]"},
      refused = "std_range: [10, 50]")
  class Noisy extends StepContract {
    @Override
    protected void knownAnswers() {
      with("std_range: [0, 0], mean_range: [0.2, 0.2]").assertMakes("0 100 250", "51 151 255");
      assertUniform(with("").drawn(Noise.class, SIZE, Noise::green), 51, 112.2);
      RgbImage made =
          with("std_range: [0.1, 0.1], per_channel: false")
              .made("fused", Pictures.of(SIZE, (x, y, channel) -> 128));
      int[] pixels = IntStream.range(0, 5000).toArray();
      assertMean(
          Arrays.stream(pixels)
              .mapToDouble(i -> Math.pow(made.at(i % 100, i / 100, 0) - 128, 2))
              .toArray(),
          25.5 * 25.5);
      assertThat(Arrays.stream(pixels))
          .allMatch(i -> made.pixels()[3 * i] == made.pixels()[3 * i + 2]);
    }
  }

  @Nested
  @Contract(
      step = "coarse_dropout",
      examples = {
        "",
        "num_holes_range: [3, 6], hole_height_range: [4, 9], hole_width_range: [4, 9], fill: random_uniform, fill_mask: 3"
      },
      refused = {
        "hole_height_range: [4, 9]",
        "hole_width_range: [4, 9]",
        "num_holes_range: [0, 2]",
        "fill: inpaint_ns"
      })
  class Holes extends StepContract {
    @Override
    protected void knownAnswers() {
      String huge =
          "num_holes_range: 1, hole_height_range: [900, 999], hole_width_range: [900, 999]";
      assertThat(with(huge + ", fill: 9, fill_mask: 3").draw(0, SIZE))
          .containsExactly(new Patch(SIZE.bounds(), Rgb.grey(9), 3));
      assertThat(with(huge).draw(0, SIZE))
          .containsExactly(new Patch(SIZE.bounds(), Rgb.BLACK, null));
      Trial defaults = with("");
      assertShare(defaults.draws(SIZE), holes -> holes.size() == 2, 0.5);
      assertUniformIntegers(defaults.drawn(Patch.class, SIZE, hole -> hole.area().height()), 5, 9);
      assertThat(defaults.drawn(Patch.class, SIZE))
          .allMatch(hole -> SIZE.bounds().contains(hole.area()));
      Trial wide =
          with("hole_height_range: [1, 1], hole_width_range: [97, 97], fill: random_uniform");
      assertUniformIntegers(wide.drawn(Patch.class, SIZE, hole -> hole.area().x()), 0, 3);
      assertMean(wide.drawn(Patch.class, SIZE, hole -> hole.fill().blue()), 127.5);
    }
  }
}
