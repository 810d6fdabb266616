package io.augstream.agreement;

import io.augstream.image.RgbImage;
import io.augstream.image.Size;

/**
 * Estimates how far one picture is moved against another, by regressing their difference on their
 * gradient, as Lucas and Kanade do. A sharper or softer filter is symmetric, so it leaves a
 * difference that is uncorrelated with the gradient, and measures nothing here.
 */
final class ShiftEstimator {
  private final byte[] first;
  private final byte[] second;
  private final int stride;
  private final boolean jumps;
  private final boolean[] rims;

  // Weighted sums of products of the gradient (x, y) and the difference (d).
  private double xx;
  private double xy;
  private double yy;
  private double xd;
  private double yd;

  // Weighted sums of the gradient alone, by channel.
  private final double[] slopeX = new double[3];
  private final double[] slopeY = new double[3];

  private ShiftEstimator(RgbImage first, RgbImage second, boolean jumps, boolean[] rims) {
    this.rims = rims;
    this.jumps = jumps;
    this.first = first.pixels();
    this.second = second.pixels();
    stride = 3 * first.size().width();
  }

  /**
   * The length of the offset, in pixels, less what rounding, rims and hard edges can account for.
   */
  static double between(RgbImage first, RgbImage second, ErrorBudget budget, boolean[] rims) {
    Size size = first.size();
    ShiftEstimator sums = new ShiftEstimator(first, second, budget.jump() > 0, rims);
    for (int y = 1; y < size.height() - 1; y++) {
      for (int channel = 0; channel < 3; channel++) {
        sums.addRow(y, channel);
      }
    }
    double lines = budget.mayBeFused() || sums.jumps ? Tolerances.EDGE_LINES : 0;
    double prior = 3 * (Tolerances.FEW + lines * Math.max(size.width(), size.height()));
    return sums.solve(prior, budget.bias());
  }

  private void addRow(int y, int channel) {
    for (int i = y * stride + 3 + channel; i < (y + 1) * stride - 3; i += 3) {
      double gx = (sum(i + 3) - sum(i - 3)) * 0.25;
      double gy = (sum(i + stride) - sum(i - stride)) * 0.25;
      double squared = gx * gx + gy * gy;
      int difference = (first[i] & 0xFF) - (second[i] & 0xFF);
      boolean jumped =
          jumps
              && difference * difference
                  > Tolerances.JUMP_PIXELS * Tolerances.JUMP_PIXELS * squared;
      if (squared >= Tolerances.LEAST_GRADIENT * Tolerances.LEAST_GRADIENT
          && !jumped
          && !rims[i / 3]) {
        double weight = 1 / (squared + Tolerances.FULL_GRADIENT * Tolerances.FULL_GRADIENT);
        xx += weight * gx * gx;
        xy += weight * gx * gy;
        yy += weight * gy * gy;
        xd += weight * gx * difference;
        yd += weight * gy * difference;
        slopeX[channel] += weight * gx;
        slopeY[channel] += weight * gy;
      }
    }
  }

  /** Takes the weight of the assumption that nothing moved, and the bias that rounding may have. */
  private double solve(double prior, double bias) {
    double x = unexplained(xd, slopeX, bias);
    double y = unexplained(yd, slopeY, bias);
    double across = xx + prior;
    double down = yy + prior;
    return Math.hypot(down * x - xy * y, across * y - xy * x) / (across * down - xy * xy);
  }

  /** On an even ramp a bias looks just like an offset. In texture, the slopes cancel. */
  private static double unexplained(double product, double[] slopes, double bias) {
    double explained = bias * (Math.abs(slopes[0]) + Math.abs(slopes[1]) + Math.abs(slopes[2]));
    return Math.copySign(Math.max(0, Math.abs(product) - explained), product);
  }

  private int sum(int index) {
    return (first[index] & 0xFF) + (second[index] & 0xFF);
  }
}
