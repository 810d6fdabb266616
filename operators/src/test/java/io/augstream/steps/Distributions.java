package io.augstream.steps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Predicate;

/** Tests of seeded draws, each of which a right distribution fails about once in 10,000 seeds. */
public final class Distributions {
  private static final double DEVIATIONS = 4;

  /** Kolmogorov's statistic at that rate. */
  private static final double KOLMOGOROV = 2.23;

  private Distributions() {}

  public static void assertUniform(double[] values, double low, double high) {
    assertFollows(values, x -> (x - low) / (high - low));
    double slack = 1e-4 * (high - low);
    assertThat(Arrays.stream(values).min().orElseThrow()).isGreaterThan(low - slack);
    assertThat(Arrays.stream(values).max().orElseThrow()).isLessThan(high + slack);
  }

  /** Every whole number from {@code low} to {@code high} is as likely, and nothing else occurs. */
  public static void assertUniformIntegers(double[] values, int low, int high) {
    List<Double> all = Arrays.stream(values).boxed().toList();
    assertThat(all).allMatch(x -> x == Math.rint(x) && x >= low && x <= high);
    for (int i = low; i <= high; i++) {
      int value = i;
      assertShare(all, x -> x == value, 1.0 / (high - low + 1));
    }
  }

  /** The values have this cumulative distribution. */
  public static void assertFollows(double[] values, DoubleUnaryOperator cumulative) {
    assertThat(values).hasSizeGreaterThan(100);
    double[] sorted = Arrays.stream(values).sorted().toArray();
    double gap = 0;
    for (int i = 0; i < sorted.length; i++) {
      gap =
          Math.max(gap, Math.abs(cumulative.applyAsDouble(sorted[i]) - (i + 0.5) / sorted.length));
    }
    assertThat(gap).as("Kolmogorov's distance").isLessThan(KOLMOGOROV / Math.sqrt(sorted.length));
  }

  public static <T> void assertShare(Collection<T> all, Predicate<T> test, double p) {
    assertThat((double) all.stream().filter(test).count() / all.size())
        .isCloseTo(p, within(DEVIATIONS * Math.sqrt(p * (1 - p) / all.size())));
  }

  public static void assertMean(double[] values, double expected) {
    double mean = Arrays.stream(values).average().orElseThrow();
    double variance =
        Arrays.stream(values).map(x -> (x - mean) * (x - mean)).average().orElseThrow();
    assertThat(mean).isCloseTo(expected, within(DEVIATIONS * Math.sqrt(variance / values.length)));
  }
}
