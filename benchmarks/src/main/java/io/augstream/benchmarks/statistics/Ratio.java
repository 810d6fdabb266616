package io.augstream.benchmarks.statistics;

import io.augstream.step.Draw;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.statistics.descriptive.GeometricMean;

/**
 * A's time over b's, so that more than 1 means that b is faster.
 *
 * @param interval the ends of a 95% bootstrap interval
 */
public record Ratio(double ratio, List<Double> interval, Verdict verdict) {
  private static final int RESAMPLES = 2000;

  /** With fewer values than this, even their extremes make no 90% interval for the median. */
  private static final int FEWEST = 5;

  /**
   * The median of paired ratios. Pairs of one process share its compiled code and memory layout, so
   * the bootstrap resamples processes first, and then the pairs within each.
   *
   * @param ratios for each process, a's time over b's in each block of the schedule
   */
  public static Ratio paired(List<double[]> ratios) {
    Draw draw = Draw.seeded(0);
    double[] medians = new double[RESAMPLES];
    Arrays.setAll(medians, i -> resampledMedian(ratios, draw));
    return of(median(ratios), medians, count(ratios));
  }

  /** The ratio of the medians of two separate runs, each given as its processes' times. */
  public static Ratio unpaired(List<double[]> a, List<double[]> b) {
    Draw draw = Draw.seeded(0);
    double[] ratios = new double[RESAMPLES];
    Arrays.setAll(ratios, i -> resampledMedian(a, draw) / resampledMedian(b, draw));
    return of(median(a) / median(b), ratios, Math.min(count(a), count(b)));
  }

  public static double geometricMean(double... ratios) {
    return GeometricMean.of(ratios).getAsDouble();
  }

  public double low() {
    return interval.get(0);
  }

  public double high() {
    return interval.get(1);
  }

  /** Such as "2.31x (2.25 to 2.40), faster". */
  public String describe() {
    return String.format(
        Locale.ROOT, "%.2fx (%.2f to %.2f), %s", ratio, low(), high(), verdict.label());
  }

  private static Ratio of(double ratio, double[] resampled, int values) {
    double[] ends = Percentiles.quantiles(resampled, 0.025, 0.975);
    return new Ratio(
        ratio,
        List.of(ends[0], ends[1]),
        values < FEWEST ? Verdict.UNDECIDED : Verdict.of(ends[0], ends[1]));
  }

  private static double resampledMedian(List<double[]> processes, UniformRandomProvider random) {
    List<double[]> drawn = new ArrayList<>();
    for (int i = 0; i < processes.size(); i++) {
      double[] process = processes.get(random.nextInt(processes.size()));
      double[] values = new double[process.length];
      Arrays.setAll(values, unused -> process[random.nextInt(process.length)]);
      drawn.add(values);
    }
    return median(drawn);
  }

  private static double median(List<double[]> processes) {
    return Percentiles.medianOf(processes.stream().flatMapToDouble(Arrays::stream).toArray());
  }

  private static int count(List<double[]> processes) {
    return processes.stream().mapToInt(values -> values.length).sum();
  }
}
