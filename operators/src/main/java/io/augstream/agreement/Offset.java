package io.augstream.agreement;

import io.augstream.image.RgbImage;

/**
 * Estimates how far one picture is moved against another, by regressing their difference on their
 * gradient, as Lucas and Kanade do. A sharper or softer filter is symmetric, so it leaves a
 * difference that is uncorrelated with the gradient, and measures nothing here.
 */
final class Offset {
  private Offset() {}

  /**
   * The length of the offset, in pixels.
   *
   * @param lines how many lines of pixels are assumed to show no offset
   * @param fullGradient levels per pixel from which every gradient has the same weight
   */
  static double between(RgbImage first, RgbImage second, double lines, double fullGradient) {
    int width = first.size().width();
    int height = first.size().height();
    double[] sums = new double[5];
    for (int y = 1; y < height - 1; y++) {
      addRow(first.pixels(), second.pixels(), y, 3 * width, (float) fullGradient, sums);
    }
    double prior = 3 * (Tolerances.FEW + lines * Math.max(width, height));
    double xx = sums[0] + prior;
    double xy = sums[1];
    double yy = sums[2] + prior;
    return Math.hypot(yy * sums[3] - xy * sums[4], xx * sums[4] - xy * sums[3])
        / (xx * yy - xy * xy);
  }

  private static void addRow(byte[] a, byte[] b, int y, int stride, float full, double[] sums) {
    float xx = 0;
    float xy = 0;
    float yy = 0;
    float xd = 0;
    float yd = 0;
    for (int i = y * stride + 3; i < (y + 1) * stride - 3; i++) {
      float gx = (sum(a, b, i + 3) - sum(a, b, i - 3)) * 0.25f;
      float gy = (sum(a, b, i + stride) - sum(a, b, i - stride)) * 0.25f;
      float difference = (a[i] & 0xFF) - (b[i] & 0xFF);
      float weight = 1 / (gx * gx + gy * gy + full * full);
      xx += weight * gx * gx;
      xy += weight * gx * gy;
      yy += weight * gy * gy;
      xd += weight * gx * difference;
      yd += weight * gy * difference;
    }
    sums[0] += xx;
    sums[1] += xy;
    sums[2] += yy;
    sums[3] += xd;
    sums[4] += yd;
  }

  private static int sum(byte[] a, byte[] b, int index) {
    return (a[index] & 0xFF) + (b[index] & 0xFF);
  }
}
