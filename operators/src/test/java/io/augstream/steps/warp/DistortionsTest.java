package io.augstream.steps.warp;

import static io.augstream.steps.Distributions.assertUniform;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.augstream.image.Size;
import io.augstream.primitive.Displace;
import io.augstream.steps.Contract;
import io.augstream.steps.StepContract;
import io.augstream.steps.Trial;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class DistortionsTest {
  private static final Size SIZE = new Size(400, 300);

  /** The shift to the right at a point, as an engine interpolates it. */
  private static double dx(Displace field, Size size, double x, double y) {
    double u = x / size.width() * (field.columns() - 1);
    double v = y / size.height() * (field.rows() - 1);
    int row = (int) v;
    int node = row * field.columns() + (int) u;
    float[] dx = field.dx();
    double upper = dx[node] + u % 1 * (dx[node + 1] - dx[node]);
    double lower =
        dx[node + field.columns()]
            + u % 1 * (dx[node + field.columns() + 1] - dx[node + field.columns()]);
    return upper + v % 1 * (lower - upper);
  }

  @Nested
  @Contract(
      step = "grid_distortion",
      examples = {"", "num_steps: 2, normalized: false, distort_limit: 0.2"},
      refused = {"num_steps: 0", "distort_limit: 2", "distort_limit: [-1, -1]"})
  class Grid extends StepContract {
    @Override
    protected void knownAnswers() {
      Displace even =
          (Displace)
              with("num_steps: 2, normalized: false, distort_limit: [0.25, 0.25]")
                  .draw(0, SIZE)
                  .get(0);
      assertThat(even.dx()).containsExactly(0, 50, 100, 0, 50, 100, 0, 50, 100);
      assertThat(even.dy()).containsExactly(0, 0, 0, 37.5f, 37.5f, 37.5f, 75, 75, 75);
      assertUniform(
          with("normalized: false").drawn(Displace.class, SIZE, field -> field.dx()[1] / 80),
          -0.3,
          0.3);
      assertThat(with("").drawn(Displace.class, SIZE, field -> field.dx()[5]))
          .as("the right edge stays")
          .containsOnly(0);
    }
  }

  @Nested
  @Contract(
      step = "optical_distortion",
      examples = {"distort_limit: 0.3", "mode: fisheye, distort_limit: 0.15"},
      refused = "mode: barrel")
  class Optical extends StepContract {
    @Override
    protected void knownAnswers() {
      // At a corner a camera's r^2 + r^4 is 3/4, and a fisheye's r^2 is 1.
      assertUniform(
          with("").drawn(Displace.class, SIZE, field -> field.dx()[0] / -150), -0.05, 0.05);
      assertUniform(
          with("mode: fisheye").drawn(Displace.class, SIZE, field -> field.dy()[0] / -150),
          -0.05,
          0.05);
    }

    @Test
    void theGridFollowsTheLensWithinASixteenthOfAPixel() {
      Displace camera = (Displace) with("distort_limit: [0.4, 0.4]").draw(0, SIZE).get(0);
      Displace fisheye =
          (Displace) with("distort_limit: [-0.1, -0.1], mode: fisheye").draw(0, SIZE).get(0);
      for (double y = -149.5; y < 150; y += 13) {
        for (double x = -199.5; x < 200; x += 7) {
          double squared = x * x / 160_000 + y * y / 90_000;
          assertThat(dx(camera, SIZE, x + 200, y + 150))
              .isCloseTo(0.4 * x * (squared + squared * squared), within(1 / 16.0));
          assertThat(dx(fisheye, SIZE, x + 200, y + 150))
              .isCloseTo(-0.1 * x * (x * x + y * y) / 62_500, within(1 / 16.0));
        }
      }
    }
  }

  @Nested
  @Contract(
      step = "elastic_distortion",
      examples = {
        "alpha: 120, sigma: 8",
        "alpha: 40, sigma: 8, same_dxdy: true, noise_distribution: uniform, border_mode: edge"
      },
      refused = {"alpha: -1", "sigma: 0.5"})
  class Elastic extends StepContract {
    /** The deviations are those of 150 of Albumentations' own fields, away from their edges. */
    @Override
    protected void knownAnswers() {
      assertDeviation("sigma: 10", 1.84);
      assertDeviation("sigma: 10, noise_distribution: uniform", 4.87);
      assertDeviation("approximate: true", 3.85);
      Displace same = (Displace) with("alpha: 300, same_dxdy: true").draw(0, SIZE).get(0);
      assertThat(same.dy()).isEqualTo(same.dx());
      assertThat(with("").draw(0, SIZE))
          .as("the defaults move nothing by a 64th of a pixel")
          .isEmpty();
    }

    private void assertDeviation(String arguments, double expected) {
      Size size = new Size(256, 256);
      Trial trial = with("alpha: 300, " + arguments);
      SplittableRandom random = new SplittableRandom(0);
      double variance =
          IntStream.range(0, 100)
              .mapToObj(seed -> (Displace) trial.draw(seed, size).get(0))
              .flatMapToDouble(
                  field ->
                      random
                          .doubles(100, 0, 256)
                          .map(x -> dx(field, size, x, random.nextDouble(256))))
              .map(shift -> shift * shift)
              .average()
              .orElseThrow();
      assertThat(Math.sqrt(variance)).as(arguments).isCloseTo(expected, within(0.05 * expected));
    }
  }
}
