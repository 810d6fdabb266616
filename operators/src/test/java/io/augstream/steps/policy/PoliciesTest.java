package io.augstream.steps.policy;

import static io.augstream.steps.Distributions.assertFollows;
import static io.augstream.steps.Distributions.assertShare;
import static io.augstream.steps.Distributions.assertUniform;
import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.image.Matrix;
import io.augstream.image.Size;
import io.augstream.primitive.Border;
import io.augstream.primitive.Paste;
import io.augstream.primitive.Primitive;
import io.augstream.primitive.Sampling;
import io.augstream.primitive.ToneCurve;
import io.augstream.primitive.Warp;
import io.augstream.steps.Contract;
import io.augstream.steps.StepContract;
import io.augstream.steps.color.Colors;
import io.augstream.steps.warp.Warper;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class PoliciesTest {
  private static final Size SIZE = new Size(331, 662);

  private static Warp warp(Matrix matrix) {
    return new Warp(matrix, SIZE, Sampling.BILINEAR, Border.BLACK);
  }

  private static Predicate<List<Primitive>> is(Primitive... primitives) {
    return List.of(primitives)::equals;
  }

  @Nested
  @Contract(
      step = "trivial_augment_wide",
      examples = {"", "num_magnitude_bins: 5, interpolation: nearest, fill: 128"},
      refused = "num_magnitude_bins: 1")
  class Trivial extends StepContract {
    @Override
    protected void knownAnswers() {
      List<List<Primitive>> draws = with("num_magnitude_bins: 2").draws(SIZE);
      assertShare(draws, is(Colors.EQUALIZE), 1 / 14.0);
      assertShare(draws, Colors.posterize(2)::equals, 1 / 28.0);
      assertShare(draws, Colors.solarize(0)::equals, 1 / 28.0);
      assertShare(draws, is(warp(Matrix.translation(-32, 0))), 1 / 56.0);
      assertShare(draws, is(warp(Matrix.affine(1, 0, 0, 0.99, 1, 0))), 1 / 56.0);
      assertShare(draws, is(warp(Warper.aboutMiddle(SIZE, Matrix.rotation(135)))), 1 / 56.0);
      assertShare(draws, is(Colors.contrast(1.99)), 1 / 56.0);
      // Identity, and the first bin of nine signed operations and of posterize.
      assertShare(draws, List::isEmpty, 6 / 14.0);
    }
  }

  @Nested
  @Contract(
      step = "rand_augment",
      examples = {"", "num_ops: 3, magnitude: 20"},
      refused = {"magnitude: 31", "num_ops: -1"})
  class Rand extends StepContract {
    @Override
    protected void knownAnswers() {
      List<List<Primitive>> draws = with("num_ops: 1").draws(SIZE);
      assertShare(draws, is(warp(Matrix.translation(45, 0))), 1 / 28.0);
      assertShare(draws, is(warp(Matrix.translation(0, -90))), 1 / 28.0);
      assertShare(draws, is(warp(Warper.aboutMiddle(SIZE, Matrix.rotation(-9)))), 1 / 28.0);
      assertShare(draws, is(Colors.brightness(1.27)), 1 / 28.0);
      assertShare(draws, Colors.posterize(7)::equals, 1 / 14.0);
      assertShare(draws, Colors.solarize(178.5)::equals, 1 / 14.0);
      assertShare(with("").draws(SIZE), d -> d.size() == 2, 13 * 13 / 196.0);
    }
  }

  @Nested
  @Contract(
      step = "timm_rand_augment",
      examples = {
        "magnitude: 9, magnitude_std: 0.5, increasing: true, interpolation: bicubic, fill: mean",
        "op_p: 1, magnitude_std: 101"
      },
      refused = "magnitude: 11")
  class Timm extends StepContract {
    private static final String ONE = "num_ops: 1, op_p: 1, magnitude: 9";

    @Override
    protected void knownAnswers() {
      List<List<Primitive>> draws = with(ONE + ", increasing: true, fill: 0").draws(SIZE);
      assertShare(draws, Colors.posterize(1)::equals, 1 / 15.0);
      assertShare(draws, Colors.solarize(26)::equals, 1 / 15.0);
      assertShare(draws, is(ToneCurve.of(v -> v < 128 ? v + 99 : v)), 1 / 15.0);
      assertShare(draws, is(Colors.brightness(1.81)), 1 / 30.0);
      assertShare(draws, is(warp(Warper.aboutMiddle(SIZE, Matrix.rotation(27)))), 1 / 30.0);
      List<List<Primitive>> plain = with(ONE).draws(SIZE);
      assertShare(plain, Colors.posterize(3)::equals, 1 / 15.0);
      assertShare(plain, is(Colors.brightness(1.72)), 1 / 15.0);
      assertShare(with("magnitude: 9").draws(SIZE), List::isEmpty, 0.25);
    }

    @Test
    void theMagnitudeIsNormalAndClipped() {
      List<Double> turns =
          with("num_ops: 8, op_p: 1, magnitude: 9, magnitude_std: 1")
              .drawn(Warp.class, SIZE)
              .stream()
              .map(Warp::matrix)
              .filter(m -> m.a() != 1)
              .map(m -> Math.toDegrees(Math.acos(m.a())))
              .toList();
      assertThat(turns).allMatch(degrees -> degrees < 30.0001);
      assertShare(turns, degrees -> degrees > 29.9999, 0.1587);
      assertShare(turns, degrees -> degrees < 27, 0.5);
    }
  }

  @Nested
  @Contract(
      step = "auto_augment",
      examples = {"", "policy: cifar10", "policy: svhn"},
      refused = "policy: mnist")
  class Learned extends StepContract {
    @Override
    protected void knownAnswers() {
      assertThat(LearnedPolicy.values())
          .allSatisfy(policy -> assertThat(policy.pairs()).hasSize(25));
      // Two pairs invert at 0.6 and then always equalize; one sharpens at 0.4 and then inverts at
      // 0.6.
      List<List<Primitive>> draws = with("").draws(SIZE);
      assertShare(draws, is(Colors.INVERT, Colors.EQUALIZE), 2 * 0.6 / 25);
      assertShare(draws, is(Colors.INVERT), 0.6 * 0.6 / 25);
      assertShare(draws, d -> d.contains(Colors.contrast(1.8)), 1 / 25.0);
    }
  }

  @Nested
  @Contract(
      step = "aug_mix",
      examples = {"", "severity: 10, mixture_width: 1, chain_depth: 2, all_ops: false"},
      refused = {"severity: 11", "alpha: 0"})
  class Mix extends StepContract {
    @Override
    protected void knownAnswers() {
      List<Paste.Layer> layers =
          with("severity: 1, all_ops: false").drawn(Paste.class, SIZE).stream()
              .flatMap(paste -> paste.layers().stream())
              .toList();
      assertThat(layers).allMatch(layer -> layer.partner() == Paste.Layer.SELF);
      assertThat(layers.stream().flatMap(layer -> layer.primitives().stream()))
          .containsOnly(
              Colors.posterize(4).get(0),
              Colors.solarize(255).get(0),
              Colors.AUTOCONTRAST,
              Colors.EQUALIZE);
    }

    @Test
    void theLayersGiveBetaAndDirichletWeights() {
      List<Paste> pastes = with("chain_depth: 12").drawn(Paste.class, SIZE);
      assertUniform(pastes.stream().mapToDouble(this::original).toArray(), 0, 1);
      assertFollows(
          pastes.stream()
              .mapToDouble(paste -> paste.layers().get(2).opacity() / (1 - original(paste)))
              .toArray(),
          x -> 1 - (1 - x) * (1 - x));
    }

    private double original(Paste paste) {
      return paste.layers().stream()
          .mapToDouble(layer -> 1 - layer.opacity())
          .reduce(1, (a, b) -> a * b);
    }
  }
}
