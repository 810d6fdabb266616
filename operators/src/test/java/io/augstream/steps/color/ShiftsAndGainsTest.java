package io.augstream.steps.color;

import static io.augstream.steps.Distributions.assertFollows;
import static io.augstream.steps.Distributions.assertUniform;
import static io.augstream.steps.Distributions.assertUniformIntegers;
import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.primitive.ColorMatrix;
import io.augstream.primitive.Filter;
import io.augstream.primitive.HsvShift;
import io.augstream.primitive.ToneCurve;
import io.augstream.steps.Contract;
import io.augstream.steps.Pictures;
import io.augstream.steps.StepContract;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

/** The levels here are what Albumentations 2.0.8 makes of {@link #PIXELS}. */
class ShiftsAndGainsTest {
  private static final RgbImage PIXELS = Pictures.row(200, 40, 90, 10, 250, 130, 77, 77, 77);
  private static final Size ANY = new Size(8, 8);

  @Nested
  @Contract(
      step = "hue_saturation_value",
      refused = {"sat_shift_limit: 300", "hue_shift_limit: [5, 1]"})
  class Hsv extends StepContract {
    @Override
    protected void knownAnswers() {
      // OpenCV keeps a hue in one byte, which costs up to 4 levels.
      with("hue_shift_limit: [-30, -30], sat_shift_limit: [20, 20], val_shift_limit: [-10, -10]")
          .assertMakes(PIXELS, 3, 140, 23, 190, 120, 240, 0, 67, 67, 67);
      assertUniformIntegers(
          with("hue_shift_limit: [2, 7]")
              .drawn(HsvShift.class, ANY, shift -> Math.rint(180 * shift.turn())),
          2,
          6);
      assertUniformIntegers(
          with("val_shift_limit: [-7, -2]")
              .drawn(HsvShift.class, ANY, shift -> Math.rint(255 * shift.valueOffset())),
          -6,
          -2);
    }

    @Test
    void theHueWrapsAndAFullTurnChangesNothing() {
      String only = "sat_shift_limit: 0, val_shift_limit: 0, hue_shift_limit: ";
      with(only + "[180, 180]").assertMakes(PIXELS, 0, 200, 40, 90, 10, 250, 130, 77, 77, 77);
      with(only + "[240, 240]").assertMakes(Pictures.row(0, 0, 255), 0, 255, 0, 0);
      with(only + "[-60, -60]").assertMakes(Pictures.row(255, 0, 0), 0, 0, 0, 255);
    }
  }

  @Nested
  @Contract(
      step = "random_brightness_contrast",
      examples = {"", "brightness_by_max: false, ensure_safe_range: true"},
      refused = "contrast_limit: -1")
  class BrightnessContrast extends StepContract {
    @Override
    protected void knownAnswers() {
      with("brightness_limit: [0.1, 0.1], contrast_limit: [0.25, 0.25]")
          .assertMakes(PIXELS, 0, 255, 75, 138, 38, 255, 188, 121, 121, 121);
      with("brightness_limit: [-0.5, -0.5], contrast_limit: 0, brightness_by_max: false")
          .assertMakes(PIXELS, 0, 147, 0, 37, 0, 197, 77, 24, 24, 24);
      with("brightness_limit: [0.2, 0.2], contrast_limit: [0.5, 0.5], ensure_safe_range: true")
          .assertMakes(PIXELS, 0, 211, 83, 123, 59, 251, 155, 112, 112, 112);
      assertUniform(
          with("").drawn(ColorMatrix.class, ANY, matrix -> matrix.entries()[0]), 0.8, 1.2);
      assertUniform(
          with("")
              .drawn(ColorMatrix.class, ANY, matrix -> matrix.entries()[3] - ColorMatrix.TRUNCATE),
          -51,
          51);
    }
  }

  @Nested
  @Contract(
      step = "random_gamma",
      refused = {"gamma_limit: [0.8, 1.2]", "gamma_limit: [120, 80]"})
  class Gamma extends StepContract {
    @Override
    protected void knownAnswers() {
      with("gamma_limit: [200, 200]").assertMakes(PIXELS, 0, 156, 6, 31, 0, 245, 66, 23, 23, 23);
      with("gamma_limit: [50, 50]")
          .assertMakes(PIXELS, 0, 225, 100, 151, 50, 252, 182, 140, 140, 140);
      assertThat(with("gamma_limit: [100, 100]").draw(0, ANY))
          .containsExactly(ToneCurve.of(level -> level));
      assertFollows(
          with("")
              .drawn(
                  ToneCurve.class,
                  ANY,
                  curve -> Math.log((curve.at(0, 94) + 0.5) / 255) / Math.log(94 / 255.0)),
          power -> (power - 0.8) / 0.4);
    }
  }

  @Nested
  @Contract(step = "rgb_shift", refused = "g_shift_limit: 256")
  class Shift extends StepContract {
    @Override
    protected void knownAnswers() {
      with("r_shift_limit: [60.9, 60.9], g_shift_limit: [-45.9, -45.9], b_shift_limit: [0.1, 0.1]")
          .assertMakes(PIXELS, 0, 255, 0, 115, 70, 205, 155, 137, 32, 102);
      assertUniformIntegers(
          with("b_shift_limit: [3, 8]")
              .drawn(ColorMatrix.class, ANY, matrix -> matrix.entries()[11]),
          3,
          7);
    }
  }

  @Nested
  @Contract(
      step = "to_gray",
      examples = {"", "method: average", "method: max"},
      refused = "method: pca",
      random = false)
  class Gray extends StepContract {
    @Override
    protected void knownAnswers() {
      with("").assertMakes(PIXELS, 1, 94, 94, 94, 165, 165, 165, 77, 77, 77);
      with("").assertMakes("0 77 255", "0 77 255");
      with("method: average")
          .assertMakes(Pictures.row(9, 0, 0, 9, 1, 0, 9, 1, 1), 0, 3, 3, 3, 3, 3, 3, 3, 3, 3);
      with("method: max").assertMakes(PIXELS, 0, 200, 200, 200, 250, 250, 250, 77, 77, 77);
    }
  }

  @Nested
  @Contract(
      step = "clahe",
      examples = {"", "clip_limit: 2, tile_grid_size: [2, 3]"},
      refused = {"clip_limit: 0.5", "tile_grid_size: [0, 8]"})
  class Tiles extends StepContract {
    @Override
    protected void knownAnswers() {
      assertThat(with("clip_limit: [3, 3], tile_grid_size: [2, 5]").draw(0, ANY))
          .containsExactly(new Filter.Clahe(3, 2, 5));
      assertUniform(
          with("clip_limit: 6").drawn(Filter.Clahe.class, ANY, Filter.Clahe::clipLimit), 1, 6);
    }
  }

  @Nested
  @Contract(
      step = "image_compression",
      examples = "quality_range: [20, 90]",
      refused = {"quality_range: [0, 9]", "quality_range: [90, 20]"})
  class Compression extends StepContract {
    @Override
    protected void knownAnswers() {
      assertUniformIntegers(with("").drawn(Filter.Jpeg.class, ANY, Filter.Jpeg::quality), 99, 100);
    }
  }
}
