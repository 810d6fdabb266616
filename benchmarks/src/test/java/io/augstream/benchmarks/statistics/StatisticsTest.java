package io.augstream.benchmarks.statistics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.augstream.step.Draw;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatisticsTest {
  @Test
  void percentilesInterpolateAndLeaveTheSamplesInOrder() {
    double[] samples = {5, 1, 4, 2, 3};
    assertThat(Percentiles.of(samples))
        .usingRecursiveComparison()
        .withEqualsForType((a, b) -> Math.abs(a - b) < 1e-12, Double.class)
        .isEqualTo(new Percentiles(3, 1.4, 4.6, 4.8));
    assertThat(samples).containsExactly(5, 1, 4, 2, 3);
  }

  @ParameterizedTest
  @CsvSource({
    "1.06, 1.2, FASTER",
    "0.5, 0.94, SLOWER",
    "0.95, 1.05, EQUIVALENT",
    "1.01, 1.04, EQUIVALENT",
    "1.02, 1.08, UNDECIDED",
    "0.9, 1.1, UNDECIDED"
  })
  void verdictNeedsTheWholeInterval(double low, double high, Verdict expected) {
    assertThat(Verdict.of(low, high)).isEqualTo(expected);
  }

  @Test
  void intervalCoversTheTrueRatioAboutAsOftenAsItClaims() {
    long covered =
        IntStream.range(0, 100)
            .mapToObj(seed -> Ratio.paired(List.of(noisy(2, 0.1, 40, seed))))
            .filter(ratio -> ratio.low() <= 2 && 2 <= ratio.high())
            .count();
    assertThat(covered).isBetween(88L, 99L);
  }

  @Test
  void equalArmsAreEquivalentDespiteOutliers() {
    double[] ratios = noisy(1, 0.05, 100, 1);
    Arrays.fill(ratios, 0, 5, 40);
    assertThat(Ratio.paired(List.of(ratios)).verdict()).isEqualTo(Verdict.EQUIVALENT);
  }

  @Test
  void processesThatDisagreeLeaveItUndecidedHoweverSteadyEachIs() {
    List<double[]> processes =
        Stream.of(0.85, 0.9, 1.0, 1.1, 1.2).map(ratio -> noisy(ratio, 0.001, 100, 2)).toList();
    assertThat(Ratio.paired(processes).verdict()).isEqualTo(Verdict.UNDECIDED);
  }

  @Test
  void fewPairsDecideNothing() {
    assertThat(Ratio.paired(List.of(new double[] {3, 3})).verdict()).isEqualTo(Verdict.UNDECIDED);
  }

  @Test
  void separateRunsCompareByTheirMedians() {
    Ratio ratio =
        Ratio.unpaired(List.of(noisy(100, 0.02, 50, 3)), List.of(noisy(125, 0.02, 50, 4)));
    assertThat(ratio.ratio()).isCloseTo(0.8, within(0.02));
    assertThat(ratio.verdict()).isEqualTo(Verdict.SLOWER);
  }

  private static double[] noisy(double median, double deviation, int count, long seed) {
    Draw draw = Draw.seeded(seed);
    return IntStream.range(0, count)
        .mapToDouble(i -> median * Math.exp(draw.normal(0, deviation)))
        .toArray();
  }
}
