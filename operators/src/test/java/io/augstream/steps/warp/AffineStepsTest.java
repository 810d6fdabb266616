package io.augstream.steps.warp;

import static io.augstream.steps.Distributions.assertFollows;
import static io.augstream.steps.Distributions.assertShare;
import static io.augstream.steps.Distributions.assertUniform;
import static io.augstream.steps.Distributions.assertUniformIntegers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.augstream.image.Size;
import io.augstream.primitive.Warp;
import io.augstream.steps.Contract;
import io.augstream.steps.StepContract;
import io.augstream.steps.Trial;
import java.util.List;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

/** The matrices and sizes here are what Albumentations 2.0.8 gives. */
class AffineStepsTest {
  private static final Size SIZE = new Size(60, 48);
  private static final Size LARGE = new Size(4000, 2000);

  private static double degrees(Warp warp) {
    return Math.toDegrees(Math.atan2(-warp.matrix().d(), warp.matrix().a()));
  }

  private static double shiftOfCenter(Warp warp, Size input) {
    return warp.matrix().mapX(input.width() / 2.0, input.height() / 2.0)
        - warp.canvas().width() / 2.0;
  }

  @Nested
  @Contract(
      step = "affine",
      examples = {
        "scale: [0.8, 1.3], rotate: [-30, 30], shear: [-8, 8], translate_percent: [-0.1, 0.1], fill: 114",
        "rotate: [-90, 90], fit_output: true",
        "scale: [0.7, 1.2], keep_ratio: true, size: 40, translate_px: {x: [-5, 5]}",
        "scale: 0.6, rotate: 20, border_mode: reflect",
        "rotate: 10, border_mode: edge, interpolation: bicubic"
      },
      refused = {
        "scale: 0",
        "scale: {z: 1}",
        "scale: [2, 1]",
        "shear: 90",
        "translate_px: 1, translate_percent: 0.1",
        "keep_ratio: true, scale: {x: 2}",
        "size: 9, fit_output: true"
      },
      keepsSize = false)
  class General extends StepContract {
    @Override
    protected void knownAnswers() {
      Warp warp =
          (Warp)
              with("scale: 1.2, rotate: 25, shear: {x: 10, y: -6}, translate_px: {x: 3, y: -2}")
                  .draw(0, SIZE)
                  .get(0);
      assertThat(warp.matrix().toArray())
          .containsExactly(
              new double[] {1.176992, 0.315374, -9.878743, -0.392834, 1.140872, 6.404083, 0, 0, 1},
              within(1e-5));
      assertThat(with("scale: 0.7, rotate: 33, fit_output: true").sizeAfter(SIZE))
          .isEqualTo(new Size(55, 53));
      assertThat(with("fit_output: true").draw(0, SIZE)).isEmpty();
      with("rotate: 90").assertMakes("1 2 / 3 4", "2 4 / 1 3");
      with("translate_percent: {x: -0.45}, fill: 9").assertMakes("1 2 3 4", "2 3 4 9");
      with("translate_px: {x: 2}, border_mode: symmetric").assertMakes("1 2 3 4", "2 1 1 2");
      with("size: [1, 2], translate_percent: {x: 0.5}").assertMakes("1 2 3 4", "1 2");
    }

    @Test
    void drawsEachAxisApartUnlessItKeepsTheRatio() {
      List<Warp> free = with("scale: [0.5, 3]").drawn(Warp.class, SIZE);
      assertUniform(free.stream().mapToDouble(warp -> warp.matrix().e()).toArray(), 0.5, 3);
      assertShare(free, warp -> warp.matrix().a() > warp.matrix().e(), 0.5);
      assertThat(with("scale: [0.5, 3], keep_ratio: true").drawn(Warp.class, SIZE))
          .allMatch(warp -> warp.matrix().a() == warp.matrix().e());
      assertUniformIntegers(
          with("scale: 2, translate_px: [-2, 3]")
              .drawn(Warp.class, SIZE, warp -> shiftOfCenter(warp, SIZE)),
          -2,
          3);
    }

    @Test
    void aBalancedScaleShrinksAsOftenAsItGrows() {
      assertFollows(
          with("scale: [0.5, 3], balanced_scale: true")
              .drawn(Warp.class, SIZE, warp -> warp.matrix().a()),
          scale -> scale < 1 ? scale - 0.5 : 0.5 + (scale - 1) / 4);
    }
  }

  @Nested
  @Contract(
      step = "shift_scale_rotate",
      examples = {"", "border_mode: symmetric, scale_limit: 0.3"},
      refused = {"shift_limit: 2", "scale_limit: 1", "rotate_limit: -5"})
  class Ssr extends StepContract {
    @Override
    protected void knownAnswers() {
      with("shift_limit: 0, shift_limit_x: [0.25, 0.25], scale_limit: 0, rotate_limit: [180, 180], fill: 9")
          .assertMakes("1 2 3 4", "9 4 3 2");
      Trial defaults = with("");
      assertUniform(defaults.drawn(Warp.class, LARGE, AffineStepsTest::degrees), -45, 45);
      assertUniform(
          defaults.drawn(
              Warp.class, LARGE, warp -> Math.hypot(warp.matrix().a(), warp.matrix().d())),
          0.9,
          1.1);
      assertUniform(
          defaults.drawn(Warp.class, LARGE, warp -> shiftOfCenter(warp, LARGE)), -250, 250);
    }
  }

  @Nested
  @Contract(
      step = "rotate",
      examples = {"", "limit: 20, crop_border: true"},
      refused = "limit: [9, 1]",
      keepsSize = false)
  class Rotation extends StepContract {
    @Override
    protected void knownAnswers() {
      with("limit: [90, 90]").assertMakes("1 2 / 3 4", "2 4 / 1 3");
      assertThat(with("limit: [17, 17], crop_border: true").sizeAfter(SIZE))
          .isEqualTo(new Size(53, 35));
      assertThat(with("limit: [-50, -50], crop_border: true").sizeAfter(SIZE))
          .isEqualTo(new Size(31, 37));
      assertThat(with("limit: [45, 45], crop_border: true").sizeAfter(SIZE))
          .isEqualTo(new Size(33, 33));
      assertThat(with("limit: 0, crop_border: true").sizeAfter(SIZE)).isEqualTo(SIZE);
      assertUniform(with("").drawn(Warp.class, SIZE, AffineStepsTest::degrees), -90, 90);
    }
  }
}
