package io.augstream.steps.color;

import static io.augstream.steps.Distributions.assertShare;
import static io.augstream.steps.Distributions.assertUniform;
import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.primitive.ColorMatrix;
import io.augstream.primitive.HsvShift;
import io.augstream.primitive.Measure;
import io.augstream.primitive.Primitive;
import io.augstream.sample.Outcome;
import io.augstream.sample.Sample;
import io.augstream.steps.Contract;
import io.augstream.steps.Pictures;
import io.augstream.steps.StepContract;
import io.augstream.steps.Trial;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

/** The expected levels are torchvision's. */
class ColorStepsTest {
  private static final RgbImage FOUR =
      Pictures.row(200, 100, 50, 10, 20, 30, 255, 255, 255, 0, 130, 251);
  private static final Size ANY = new Size(8, 8);

  /** OpenCV's matrix has ten bits of fraction, which may leave it a level off. */
  private static void assertGrays(Trial trial) {
    assertThat(trial.made("fused", FOUR).pixels())
        .isEqualTo(Pictures.gray("124 18 254 104").pixels());
    trial.assertMakes(FOUR, 1, 124, 124, 124, 18, 18, 18, 254, 254, 254, 104, 104, 104);
  }

  @Nested
  @Contract(
      step = "color_jitter",
      examples = {
        "brightness: 0.4, contrast: 0.4, saturation: 0.4, hue: 0.1",
        "brightness: 0.9, contrast: [0, 2], hue: 0.5"
      },
      refused = {"hue: 0.6", "brightness: -1", "contrast: [2, 1]"})
  class Jitters extends StepContract {
    @Override
    protected void knownAnswers() {
      with("brightness: [1.3, 1.3]")
          .assertMakes(FOUR, 0, 255, 130, 65, 13, 26, 39, 255, 255, 255, 0, 169, 255);
      with("contrast: [0.6, 0.6]")
          .assertMakes(FOUR, 1, 170, 110, 80, 56, 62, 68, 203, 203, 203, 50, 128, 200);
      with("saturation: [1.7, 1.7]")
          .assertMakes(FOUR, 1, 253, 83, 0, 4, 21, 38, 255, 255, 255, 0, 148, 255);
      assertGrays(with("saturation: [0, 0]"));
      with("hue: [0.4, 0.4]")
          .assertMakes(FOUR, 1, 50, 200, 160, 30, 10, 12, 255, 255, 255, 251, 0, 29);
      assertThat(with("brightness: 0, hue: [0, 0]").draw(0, ANY)).isEmpty();
    }

    @Test
    void amountsAreUniformAndEveryOrderIsAsLikely() {
      assertUniform(
          with("brightness: 1.5").drawn(ColorMatrix.class, ANY, m -> m.entries()[0]), 0, 2.5);
      assertUniform(with("hue: 0.1").drawn(HsvShift.class, ANY, HsvShift::turn), -0.1, 0.1);
      List<List<Primitive>> draws = with("brightness: 0.4, contrast: 0.4, hue: 0.1").draws(ANY);
      assertShare(draws, d -> d.get(0) instanceof HsvShift && d.get(1) instanceof Measure, 1 / 6.0);
      assertShare(draws, d -> d.get(2) instanceof HsvShift, 1 / 3.0);
    }
  }

  @Nested
  @Contract(
      step = "random_photometric_distort",
      examples = {"", "p: 0.5"},
      refused = "hue: [-1, 1]")
  class Photometric extends StepContract {
    @Override
    protected void knownAnswers() {
      assertThat(
              with("brightness: [1.1, 1.1], contrast: 0, saturation: [0.7, 0.7], hue: [0.2, 0.2]")
                  .draw(0, ANY))
          .startsWith(Colors.brightness(1.1), Colors.saturation(0.7), Colors.hue(0.2));
    }

    @Test
    void eachChangeHasItsOwnChanceAndContrastComesEarlyOrLate() {
      List<List<Primitive>> draws = with("p: 0.5").draws(ANY);
      assertShare(draws, d -> d.stream().anyMatch(HsvShift.class::isInstance), 0.5);
      assertShare(draws, List::isEmpty, 1 / 16.0 * 7 / 12);
      assertShare(with("").draws(ANY), d -> d.get(1) instanceof Measure, 0.5);
    }
  }

  @Nested
  @Contract(step = "random_channel_permutation")
  class Permutation extends StepContract {
    @Override
    protected void knownAnswers() {
      Trial trial = with("");
      List<Sample> record =
          IntStream.range(0, 60).mapToObj(i -> Sample.of("s" + i, Pictures.row(1, 2, 3))).toList();
      assertThat(
              trial.run("fused", record, 0).stream()
                  .map(made -> Arrays.toString(trial.picture(Trial.delivered(made), "").pixels())))
          .containsOnly(
              "[1, 2, 3]", "[1, 3, 2]", "[2, 1, 3]", "[2, 3, 1]", "[3, 1, 2]", "[3, 2, 1]");
    }

    @Test
    void everyOrderIsAsLikely() {
      List<List<Primitive>> draws = with("").draws(ANY);
      Set.copyOf(draws).forEach(order -> assertShare(draws, order::equals, 1 / 6.0));
    }
  }

  @Nested
  @Contract(step = "grayscale", refused = "num_output_channels: 1", random = false)
  class Gray extends StepContract {
    @Override
    protected void knownAnswers() {
      assertGrays(with("num_output_channels: 3"));
    }
  }

  @Nested
  @Contract(step = "random_grayscale", random = false)
  class RandomGray extends StepContract {
    @Override
    protected void knownAnswers() {
      assertGrays(with(""));
      assertShare(Trial.of("random_grayscale", "").draws(ANY), List::isEmpty, 0.9);
    }
  }

  @Nested
  @Contract(step = "random_invert", random = false)
  class Invert extends StepContract {
    @Override
    protected void knownAnswers() {
      with("").assertMakes("0 1 200 255", "255 254 55 0");
    }
  }

  @Nested
  @Contract(
      step = "random_posterize",
      examples = {"bits: 3", "bits: 0"},
      refused = "bits: 9",
      random = false)
  class Posterize extends StepContract {
    @Override
    protected void knownAnswers() {
      with("bits: 2").assertMakes("63 64 200 255", "0 64 192 192");
      with("bits: 0").assertMakes("63 255", "0 0");
      assertThat(with("bits: 8").draw(0, ANY)).isEmpty();
    }
  }

  @Nested
  @Contract(
      step = "random_solarize",
      examples = "threshold: 128",
      refused = {"threshold: 256", "threshold: 0.5"},
      random = false)
  class Solarize extends StepContract {
    @Override
    protected void knownAnswers() {
      with("threshold: 100").assertMakes("99 100 255", "99 155 0");
      with("threshold: 99.5").assertMakes("99 100 255", "99 155 0");
    }
  }

  @Nested
  @Contract(step = "random_autocontrast", random = false)
  class Stretch extends StepContract {
    @Override
    protected void knownAnswers() {
      with("").assertMakes(FOUR, 1, 200, 86, 22, 10, 0, 0, 255, 254, 254, 0, 119, 250);
      with("").assertMakes("10 11 12", "0 127 255");
      with("").assertMakes("77 77", "77 77");
    }
  }

  @Nested
  @Contract(step = "random_equalize", random = false)
  class Flatten extends StepContract {
    @Override
    protected void knownAnswers() {
      with("").assertMakes("1 2 9", "1 2 9");
      RgbImage ramp =
          Pictures.of(new Size(32, 32), (x, y, c) -> (32 * y + x) * (32 * y + x) / 5120);
      Trial trial = with("");
      for (Outcome.Augmented made : trial.onEachEngine(Sample.of("a", ramp))) {
        RgbImage flat = trial.picture(made, "");
        assertThat(
                List.of(
                    flat.at(0, 0, 0),
                    flat.at(0, 8, 0),
                    flat.at(0, 16, 1),
                    flat.at(0, 24, 2),
                    flat.at(31, 31, 0)))
            .containsExactly(0, 62, 128, 192, 255);
      }
    }
  }
}
