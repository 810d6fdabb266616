package io.augstream.benchmarks.method;

import io.augstream.benchmarks.statistics.Ratio;
import java.util.List;
import java.util.function.IntFunction;

/**
 * Every arm's turn at the same samples with the same draws.
 *
 * @param order the arms, as they took their turns
 * @param timings by arm
 */
public record Round(List<Integer> order, List<Timing> timings) {
  /** Gives each arm its turn. */
  public static Round play(List<Integer> order, IntFunction<Timing> turn) {
    Timing[] timings = new Timing[order.size()];
    for (int arm : order) {
      timings[arm] = turn.apply(arm);
    }
    return new Round(order, List.of(timings));
  }

  /** Arm a's wall time over arm b's, for each whole block of a {@link Schedule}'s rounds. */
  public static double[] blockRatios(List<Round> rounds, int a, int b) {
    int arms = rounds.get(0).order.size();
    double[] ratios = new double[rounds.size() / arms];
    for (int block = 0; block < ratios.length; block++) {
      ratios[block] =
          Ratio.geometricMean(
              rounds.subList(block * arms, (block + 1) * arms).stream()
                  .mapToDouble(round -> round.ratio(a, b))
                  .toArray());
    }
    return ratios;
  }

  private double ratio(int a, int b) {
    return (double) timings.get(a).wall() / timings.get(b).wall();
  }
}
