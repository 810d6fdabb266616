package io.augstream.steps.warp;

import static io.augstream.steps.Distributions.assertUniform;
import static io.augstream.steps.Distributions.assertUniformIntegers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.augstream.image.Matrix;
import io.augstream.image.Size;
import io.augstream.primitive.Displace;
import io.augstream.primitive.Warp;
import io.augstream.steps.Contract;
import io.augstream.steps.StepContract;
import io.augstream.steps.Trial;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class WarpsTest {
  private static final Size PHOTO = new Size(500, 375);

  private static double anticlockwise(Warp warp) {
    return Math.toDegrees(Math.atan2(warp.matrix().b(), warp.matrix().a()));
  }

  @Nested
  @Contract(
      step = "random_rotation",
      examples = {
        "degrees: 180",
        "degrees: 60, expand: true, fill: 200",
        "degrees: 30, center: [20, 10], interpolation: bicubic",
        "degrees: 45, interpolation: nearest"
      },
      refused = {"degrees: -5", "degrees: [9, 1]", "degrees: 1, center: 3"},
      keepsSize = false)
  class Rotation extends StepContract {
    @Override
    protected void knownAnswers() {
      with("degrees: [90, 90], expand: true").assertMakes("1 2 3 / 4 5 6", "3 6 / 2 5 / 1 4");
      with("degrees: [180, 180]").assertMakes("1 2 3 / 4 5 6", "6 5 4 / 3 2 1");
      with("degrees: [180, 180], center: [1, 0.5], fill: 9").assertMakes("1 2 3", "2 1 9");
      assertThat(with("degrees: [30, 30], expand: true").sizeAfter(PHOTO))
          .isEqualTo(new Size(622, 575));
      assertThat(with("degrees: [-100, -100], expand: true").sizeAfter(PHOTO))
          .isEqualTo(new Size(458, 559));
      assertThat(with("degrees: [360, 360]").draw(0, PHOTO)).isEmpty();
    }

    @Test
    void theAngleIsUniform() {
      assertUniform(
          with("degrees: [-10, 30]").drawn(Warp.class, PHOTO, WarpsTest::anticlockwise), -10, 30);
    }
  }

  @Nested
  @Contract(
      step = "random_affine",
      examples = {
        "degrees: 40, translate: [0.1, 0.2], scale: [0.7, 1.4], shear: [-12, 12, -9, 9], fill: 60",
        "degrees: 0, translate: [0.2, 0.2]"
      },
      refused = {
        "degrees: 0, scale: [0, 1]",
        "degrees: 0, shear: 90",
        "degrees: 0, shear: [2, 1, 0, 0]",
        "degrees: 0, translate: [2, 0]"
      })
  class Affine extends StepContract {
    @Override
    protected void knownAnswers() {
      Warp warp =
          (Warp)
              with("degrees: [25, 25], scale: [1.2, 1.2], shear: [10, 10, -5, -5], center: [30, 20]")
                  .draw(0, PHOTO)
                  .get(0);
      assertThat(warp.matrix().toArray())
          .containsExactly(
              new double[] {
                1.043200, -0.691086, 12.525720, 0.602292, 0.981369, -17.696138, 0, 0, 1
              },
              within(1e-6));
      assertThat(with("degrees: 0").draw(0, PHOTO)).isEmpty();
    }

    @Test
    void eachPartIsUniformAndShiftsAreWhole() {
      assertUniform(
          with("degrees: [0, 30]").drawn(Warp.class, PHOTO, WarpsTest::anticlockwise), -30, 0);
      assertUniform(
          with("degrees: 0, scale: [0.8, 1.2]").drawn(Warp.class, PHOTO, w -> w.matrix().a()),
          0.8,
          1.2);
      assertUniform(
          with("degrees: 0, shear: 40").drawn(Warp.class, PHOTO, WarpsTest::anticlockwise),
          -40,
          40);
      Trial shift = with("degrees: 0, translate: [0.5, 0.02]");
      assertUniformIntegers(shift.drawn(Warp.class, PHOTO, w -> w.matrix().f()), -7, 7);
    }
  }

  @Nested
  @Contract(
      step = "random_perspective",
      examples = {"", "distortion_scale: 0.2, interpolation: bicubic, fill: 128"},
      refused = "distortion_scale: 1.1")
  class Perspective extends StepContract {
    @Override
    protected void knownAnswers() {
      double[] to = {3, 1, 9, 2, 8, 7, 0, 9};
      Matrix map = Homography.between(new double[] {0, 0, 5, 0, 5, 4, 0, 4}, to);
      assertThat(
              new double[] {
                map.mapX(0, 0),
                map.mapY(0, 0),
                map.mapX(5, 0),
                map.mapY(5, 0),
                map.mapX(5, 4),
                map.mapY(5, 4),
                map.mapX(0, 4),
                map.mapY(0, 4)
              })
          .containsExactly(to, within(1e-9));
      assertThat(with("distortion_scale: 0").draw(0, PHOTO)).isEmpty();
    }

    @Test
    void cornersMoveInwardsByUniformWholePixels() {
      Trial trial = with("distortion_scale: 0.04");
      assertUniformIntegers(
          trial.drawn(Warp.class, PHOTO, w -> (float) w.matrix().mapX(499, 374)), 489, 499);
      assertUniformIntegers(
          trial.drawn(Warp.class, PHOTO, w -> Math.round(w.matrix().mapY(0, 0))), 0, 7);
    }

    @Test
    void theImageNeverFolds() {
      assertThat(with("distortion_scale: 1").drawn(Warp.class, PHOTO))
          .extracting(Warp::matrix)
          .allMatch(m -> Math.min(0, 499 * m.g()) + Math.min(0, 374 * m.h()) + m.i() > 0);
    }
  }

  @Nested
  @Contract(
      step = "elastic_transform",
      examples = {"", "alpha: [120, 60], sigma: 9, interpolation: nearest"},
      refused = "sigma: -1")
  class Elastic extends StepContract {
    @Override
    protected void knownAnswers() {
      Displace shifts = (Displace) with("alpha: [50, 0]").draw(0, PHOTO).get(0);
      assertThat(List.of(shifts.columns(), shifts.rows())).containsExactly(101, 76);
      assertThat(shifts.dy()).containsOnly(0f);
      assertThat(with("alpha: 0").draw(0, PHOTO)).isEmpty();
    }

    /** The expected figures were measured on torchvision's own fields. */
    @Test
    void shiftsVaryAndCorrelateAsInTorchvision() {
      int side = 2000;
      Displace field = (Displace) with("").draw(0, new Size(side, side)).get(0);
      int[] lags = {0, 2, 5, 10};
      double[] sums = new double[lags.length];
      SplittableRandom random = new SplittableRandom(0);
      int count = 200_000;
      for (int i = 0; i < count; i++) {
        double x = random.nextInt(side - 10) + 0.5;
        double y = random.nextInt(side) + 0.5;
        for (int k = 0; k < lags.length; k++) {
          sums[k] += at(field, x / side, y / side) * at(field, (x + lags[k]) / side, y / side);
        }
      }
      assertThat(Math.sqrt(sums[0] / count)).isCloseTo(0.812, within(0.02));
      assertThat(Arrays.stream(sums).map(sum -> sum / sums[0]).toArray())
          .containsExactly(new double[] {1, 0.960, 0.775, 0.361}, within(0.02));
    }

    private double at(Displace field, double across, double down) {
      double x = across * (field.columns() - 1);
      double y = down * (field.rows() - 1);
      int i = ((int) y) * field.columns() + (int) x;
      int below = i + field.columns();
      float[] dx = field.dx();
      return (1 - y % 1) * ((1 - x % 1) * dx[i] + x % 1 * dx[i + 1])
          + y % 1 * ((1 - x % 1) * dx[below] + x % 1 * dx[below + 1]);
    }
  }
}
