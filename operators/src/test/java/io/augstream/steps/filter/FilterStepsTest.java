package io.augstream.steps.filter;

import static io.augstream.steps.Distributions.assertMean;
import static io.augstream.steps.Distributions.assertUniform;
import static io.augstream.steps.Distributions.assertUniformIntegers;
import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.image.Rect;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.primitive.Blur;
import io.augstream.primitive.Filter;
import io.augstream.primitive.Patch;
import io.augstream.sample.Outcome;
import io.augstream.sample.Sample;
import io.augstream.sample.Tensor;
import io.augstream.steps.Contract;
import io.augstream.steps.Pictures;
import io.augstream.steps.StepContract;
import io.augstream.steps.Trial;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class FilterStepsTest {
  private static final Size PHOTO = new Size(500, 375);
  private static final Sample GRAY =
      Sample.of("a", Pictures.of(new Size(128, 128), (x, y, c) -> 120));

  @Test
  void droppedTapsMoveNoLevelByAQuarter() {
    for (double sigma = 0.1; sigma < 9; sigma += 0.07) {
      float[] kernel = Gaussian.kernel(23, sigma);
      double spread = 2 * sigma * sigma;
      double[] exact =
          IntStream.rangeClosed(-11, 11).mapToDouble(i -> Math.exp(-i * i / spread)).toArray();
      double total = Arrays.stream(exact).sum();
      double moved = 0;
      for (int i = 0; i < exact.length; i++) {
        int tap = i - 11 + kernel.length / 2;
        moved +=
            Math.max(0, exact[i] / total - (tap >= 0 && tap < kernel.length ? kernel[tap] : 0));
      }
      assertThat(255 * moved).isLessThan(0.25);
    }
    assertThat(Gaussian.kernel(23, 1)).hasSize(7);
  }

  @Nested
  @Contract(
      step = "gaussian_blur",
      examples = {"kernel_size: 23", "kernel_size: [3, 9], sigma: 4"},
      refused = {"kernel_size: 4", "kernel_size: 3, sigma: 0", "kernel_size: 3, sigma: [2, 1]"})
  class Blurs extends StepContract {
    @Override
    protected void knownAnswers() {
      RgbImage dot = Pictures.of(new Size(7, 5), (x, y, c) -> x == 3 && y == 2 ? 255 : 0);
      String blank = "0 0 0 0 0 0 0";
      String outer = "0 4 17 28 17 4 0";
      RgbImage spread =
          Pictures.gray(String.join(" / ", blank, outer, "0 6 28 46 28 6 0", outer, blank));
      // The engines round between the two directions, and torchvision does not.
      with("kernel_size: [5, 3], sigma: 1")
          .assertMakes(dot, 1, IntStream.range(0, 105).map(i -> spread.pixels()[i]).toArray());
      assertThat(with("kernel_size: 23, sigma: 0.2").draw(0, PHOTO)).isEmpty();
    }

    @Test
    void sigmaIsUniform() {
      double[] falls =
          with("kernel_size: 3, sigma: [0.5, 2]")
              .drawn(Blur.class, PHOTO, b -> b.vertical()[1] / b.vertical()[0]);
      assertUniform(
          Arrays.stream(falls).map(fall -> Math.sqrt(0.5 / Math.log(fall))).toArray(), 0.5, 2);
    }
  }

  @Nested
  @Contract(
      step = "random_adjust_sharpness",
      examples = {"sharpness_factor: 2", "sharpness_factor: 0"},
      refused = "sharpness_factor: -1",
      random = false)
  class Sharpness extends StepContract {
    @Override
    protected void knownAnswers() {
      with("sharpness_factor: 0")
          .assertMakes("13 0 0 / 0 130 0 / 0 0 0", "13 0 0 / 0 51 0 / 0 0 0");
      with("sharpness_factor: 2")
          .assertMakes("13 0 0 / 0 130 0 / 0 0 0", "13 0 0 / 0 209 0 / 0 0 0");
      assertThat(with("sharpness_factor: 1").draw(0, PHOTO)).isEmpty();
    }
  }

  @Nested
  @Contract(
      step = "gaussian_noise",
      examples = {"", "mean: -0.2, sigma: 0.5"},
      refused = {"sigma: -0.1", "clip: false"})
  class Noisy extends StepContract {
    @Override
    protected void knownAnswers() {
      with("mean: 0.2, sigma: 0").assertMakes("0 100 250", "51 151 255");
      for (Outcome.Augmented made : with("").onEachEngine(GRAY)) {
        double[] levels = Trial.elements(made.tensor("image"));
        assertMean(levels, 120);
        assertMean(Arrays.stream(levels).map(v -> (v - 120) * (v - 120)).toArray(), 25.5 * 25.5);
      }
    }
  }

  @Nested
  @Contract(
      step = "jpeg",
      examples = "quality: [5, 95]",
      refused = {"quality: 0", "quality: [60, 50]"})
  class Compression extends StepContract {
    @Override
    protected void knownAnswers() {
      // At quality 1 a flat block's level is kept in steps of 255 / 8 from 128.
      with("quality: 1").assertMakes("120 120 / 120 120", "128 128 / 128 128");
      assertUniformIntegers(
          with("quality: [5, 9]").drawn(Filter.Jpeg.class, PHOTO, Filter.Jpeg::quality), 5, 9);
    }
  }

  @Nested
  @Contract(
      step = "random_erasing",
      examples = {"", "value: random", "value: [1, 0, 0.5]"},
      refused = {"value: 128", "scale: [0, 2]", "value: [1, 1]"})
  class Erasing extends StepContract {
    private static final String NORMALIZED =
        "output: {dtype: float32, mean: [0.485, 0.456, 0.406], std: [0.229, 0.224, 0.225]}";

    @Override
    protected void knownAnswers() {
      for (Outcome.Augmented made : with("value: 0", NORMALIZED).onEachEngine(GRAY)) {
        assertThat(Arrays.stream(patch(made)).map(Math::abs).max().orElseThrow())
            .isLessThan(0.5 / 255 / 0.224);
      }
      assertThat(with("scale: [1, 1]").draw(0, PHOTO)).isEmpty();
    }

    @Test
    void randomIsUnitNoiseOnceNormalized() {
      for (Outcome.Augmented made :
          with("value: random, scale: [0.3, 0.3]", "output: {dtype: float32, mean: 0.4, std: 0.1}")
              .onEachEngine(GRAY)) {
        assertMean(patch(made), 0);
        assertMean(Arrays.stream(patch(made)).map(v -> v * v).toArray(), 1);
      }
    }

    /** The expected figures are from 40,000 of torchvision's draws. */
    @Test
    void rectanglesAreAsLargeAndAsWideAsInTorchvision() {
      assertMean(with("").drawn(Patch.class, PHOTO, p -> p.area().pixels() / 187_500.0), 0.1718);
      assertMean(with("").drawn(Patch.class, PHOTO, p -> p.area().width()), 187.0);
      assertThat(with("ratio: [2, 3]").drawn(Patch.class, PHOTO))
          .allMatch(p -> p.area().height() > p.area().width());
    }

    private double[] patch(Outcome.Augmented made) {
      Rect area = ((Patch) made.drawn().get(0).get(0)).area();
      Tensor image = made.tensor("image");
      return IntStream.range(0, image.elements())
          .filter(i -> area.contains(new Rect(i % 128, i / 128 % 128, 1, 1)))
          .mapToDouble(image::get)
          .toArray();
    }
  }
}
