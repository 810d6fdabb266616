package io.augstream.steps.resize;

import static io.augstream.steps.Distributions.assertShare;
import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.image.Size;
import io.augstream.primitive.Primitive;
import io.augstream.primitive.Warp;
import io.augstream.steps.Contract;
import io.augstream.steps.StepContract;
import io.augstream.steps.Trial;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Nested;

class SizesAndTurnsTest {
  private static final Size PHOTO = new Size(500, 375);

  private static void assertEachAsLikely(Trial trial, int outcomes) {
    List<List<Primitive>> draws = trial.draws(PHOTO);
    assertThat(Set.copyOf(draws))
        .hasSize(outcomes)
        .allSatisfy(one -> assertShare(draws, one::equals, 1.0 / outcomes));
  }

  @Nested
  @Contract(
      step = "longest_max_size",
      examples = {"max_size: [40, 50, 90]", "max_size_hw: [30, null], antialias: false"},
      refused = {
        "",
        "max_size: 0",
        "max_size: 9, max_size_hw: [9, 9]",
        "max_size_hw: [null, null]"
      },
      keepsSize = false)
  class Longest extends StepContract {
    @Override
    protected void knownAnswers() {
      assertThat(with("max_size: 333").sizeAfter(PHOTO)).isEqualTo(new Size(333, 250));
      assertThat(with("max_size: 250").sizeAfter(new Size(365, 500)))
          .as("ties go to even")
          .isEqualTo(new Size(182, 250));
      assertThat(with("max_size_hw: [75, 400]").sizeAfter(PHOTO)).isEqualTo(new Size(100, 75));
      assertThat(with("max_size_hw: [null, 400]").sizeAfter(PHOTO)).isEqualTo(new Size(400, 300));
      assertThat(with("max_size: 4").sizeAfter(new Size(500, 2))).isEqualTo(new Size(4, 1));
      assertEachAsLikely(with("max_size: [40, 50, 500]"), 3);
    }
  }

  @Nested
  @Contract(
      step = "smallest_max_size",
      examples = "max_size: 36",
      refused = "",
      keepsSize = false,
      random = false)
  class Smallest extends StepContract {
    @Override
    protected void knownAnswers() {
      assertThat(with("max_size: 224").sizeAfter(PHOTO)).isEqualTo(new Size(299, 224));
      assertThat(with("max_size_hw: [75, 400]").sizeAfter(PHOTO)).isEqualTo(new Size(400, 300));
      assertThat(with("max_size_hw: [75, null]").sizeAfter(PHOTO)).isEqualTo(new Size(100, 75));
    }
  }

  @Nested
  @Contract(
      step = "pad_if_needed",
      examples = {
        "min_height: 70, min_width: 64, position: random, fill: 114",
        "pad_height_divisor: 32, pad_width_divisor: 32, border_mode: reflect"
      },
      refused = {"min_height: 9, pad_height_divisor: 2", "pad_width_divisor: 0"},
      keepsSize = false)
  class Padding extends StepContract {
    @Override
    protected void knownAnswers() {
      with("min_height: 1, min_width: 5, fill: 9").assertMakes("1 2", "9 1 2 9 9");
      String square = "min_height: 2, min_width: 2, position: ";
      with(square + "top_left").assertMakes("1", "1 0 / 0 0");
      with(square + "top_right").assertMakes("1", "0 1 / 0 0");
      with(square + "bottom_left").assertMakes("1", "0 0 / 1 0");
      with(square + "bottom_right").assertMakes("1", "0 0 / 0 1");
      with("pad_height_divisor: 1, pad_width_divisor: 5, border_mode: reflect")
          .assertMakes("1 2 3", "2 1 2 3 2");
      assertThat(with("pad_height_divisor: 32").sizeAfter(PHOTO)).isEqualTo(new Size(1024, 384));
      assertThat(with("min_height: 375, pad_width_divisor: 100").draw(0, PHOTO)).isEmpty();
      assertEachAsLikely(with("min_height: 376, min_width: 502, position: random"), 6);
    }
  }

  @Nested
  @Contract(step = "transpose", keepsSize = false, random = false)
  class Transposition extends StepContract {
    @Override
    protected void knownAnswers() {
      with("").assertMakes("1 2 3 / 4 5 6", "1 4 / 2 5 / 3 6");
      assertShare(Trial.of("transpose", "").draws(PHOTO), List::isEmpty, 0.5);
    }
  }

  @Nested
  @Contract(step = "random_rotate90", keepsSize = false)
  class RightAngles extends StepContract {
    @Override
    protected void knownAnswers() {
      assertEachAsLikely(Trial.of("random_rotate90", ""), 4);
      assertThat(with("").drawn(Warp.class, PHOTO, warp -> warp.matrix().determinant()))
          .containsOnly(1);
    }
  }

  @Nested
  @Contract(step = "d4", keepsSize = false)
  class Symmetries extends StepContract {
    @Override
    protected void knownAnswers() {
      assertEachAsLikely(Trial.of("d4", ""), 8);
    }
  }
}
