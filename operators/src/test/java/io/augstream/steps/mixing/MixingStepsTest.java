package io.augstream.steps.mixing;

import static io.augstream.steps.Distributions.assertFollows;
import static io.augstream.steps.Distributions.assertMean;
import static io.augstream.steps.Distributions.assertUniform;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.augstream.image.Size;
import io.augstream.primitive.Paste;
import io.augstream.primitive.Primitive;
import io.augstream.sample.Annotations;
import io.augstream.sample.Outcome;
import io.augstream.sample.Sample;
import io.augstream.steps.Contract;
import io.augstream.steps.Pictures;
import io.augstream.steps.StepContract;
import io.augstream.steps.Trial;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class MixingStepsTest {
  private static final Size SIZE = new Size(96, 64);

  /** Flat pictures of different sizes, each labeled with its level. */
  private static List<Sample> record(int count) {
    return IntStream.range(0, count)
        .mapToObj(
            i ->
                Sample.of("s" + i, Pictures.of(new Size(40 + i, 30), (x, y, c) -> 100 * i))
                    .with(Annotations.ofLabel(100L * i)))
        .toList();
  }

  /** Since a label is its picture's level, the mixed label must be the mixed picture's mean. */
  private static void assertLabelsMatchPixels(Trial trial) {
    for (String engine : Trial.ENGINES) {
      for (int count : new int[] {1, 3}) {
        List<Outcome> outcomes = trial.run(engine, record(count), 0);
        for (int i = 0; i < count; i++) {
          Outcome.Augmented made = Trial.delivered(outcomes.get(i));
          double[] labels = Trial.elements(made.tensor("mixed_labels"));
          double[] weights = Trial.elements(made.tensor("mixed_weights"));
          assertThat(labels).containsExactly(100 * i, 100 * Math.floorMod(i - 1, count));
          assertThat(weights[0] + weights[1]).isCloseTo(1, within(1e-6));
          assertThat(Arrays.stream(Trial.elements(made.tensor("image"))).average().orElseThrow())
              .isCloseTo(labels[0] * weights[0] + labels[1] * weights[1], within(1.0));
        }
      }
    }
  }

  @Nested
  @Contract(
      step = "mix_up",
      examples = {"", "alpha: 0.2, num_classes: 10"},
      refused = "alpha: 0")
  class Blend extends StepContract {
    @Override
    protected void knownAnswers() {
      assertLabelsMatchPixels(with(""));
    }

    @Test
    void theShareIsBeta() {
      assertUniform(shares("alpha: 1"), 0, 1);
      assertFollows(shares("alpha: 0.5"), x -> 2 / Math.PI * Math.asin(Math.sqrt(x)));
      assertFollows(shares("alpha: 2"), x -> x * x * (3 - 2 * x));
    }

    private double[] shares(String arguments) {
      return with(arguments).drawn(Paste.class, SIZE, paste -> paste.layers().get(0).opacity());
    }
  }

  @Nested
  @Contract(step = "cut_mix", refused = "alpha: -1")
  class Cut extends StepContract {
    @Override
    protected void knownAnswers() {
      assertLabelsMatchPixels(with("alpha: 5"));
    }

    /** The expected figure is from 40,000 of torchvision's draws. */
    @Test
    void theClippedRectangleIsAsLargeAsInTorchvision() {
      assertMean(
          with("").draws(SIZE).stream()
              .mapToDouble(
                  d ->
                      d.isEmpty()
                          ? 0
                          : Primitive.sizeAfter(
                                  SIZE, ((Paste) d.get(0)).layers().get(0).primitives())
                              .pixels())
              .toArray(),
          (1 - 0.6890) * 96 * 64);
    }
  }
}
