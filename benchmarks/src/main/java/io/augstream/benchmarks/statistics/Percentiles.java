package io.augstream.benchmarks.statistics;

import org.apache.commons.statistics.descriptive.Quantile;

/** The percentiles of some samples, interpolated as NumPy and R do by default. */
public record Percentiles(double median, double p10, double p90, double p95) {
  private static final Quantile LINEAR =
      Quantile.withDefaults().withCopy(true).with(Quantile.EstimationMethod.HF7);

  public static Percentiles of(double[] samples) {
    double[] at = quantiles(samples, 0.5, 0.1, 0.9, 0.95);
    return new Percentiles(at[0], at[1], at[2], at[3]);
  }

  public static double medianOf(double[] samples) {
    return LINEAR.evaluate(samples, 0.5);
  }

  static double[] quantiles(double[] samples, double... shares) {
    return LINEAR.evaluate(samples, shares);
  }
}
