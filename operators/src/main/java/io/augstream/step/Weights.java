package io.augstream.step;

import java.util.List;

/** The relative chances of several alternatives. */
public final class Weights {
  private final double[] runningTotals;

  /** Takes weights in any scale: none negative, and not all 0. */
  public Weights(List<Double> weights) {
    runningTotals = new double[weights.size()];
    double total = 0;
    for (int i = 0; i < runningTotals.length; i++) {
      total += weights.get(i);
      runningTotals[i] = total;
    }
    if (total <= 0) {
      throw new IllegalArgumentException("the weights are all 0, so nothing can be chosen");
    }
  }

  public int size() {
    return runningTotals.length;
  }

  /** The position of the alternative drawn. */
  public int pick(Draw draw) {
    double point = draw.nextDouble() * runningTotals[runningTotals.length - 1];
    int picked = 0;
    while (picked < runningTotals.length - 1 && point >= runningTotals[picked]) {
      picked++;
    }
    return picked;
  }
}
