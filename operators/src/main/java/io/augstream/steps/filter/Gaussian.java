package io.augstream.steps.filter;

/** Gaussian kernels, without the outer taps that are too light to matter. */
public final class Gaussian {
  /** A quarter of a level along each axis, so that both together stay under half a level. */
  private static final double NEGLIGIBLE = 0.25 / 255;

  /** In sigmas. The weight beyond it is below a float's precision. */
  private static final double REACH = 6;

  private Gaussian() {}

  /** The kernel with no limit on its side. */
  public static float[] kernel(double sigma) {
    return kernel(Integer.MAX_VALUE, sigma);
  }

  /** The kernel of at most this odd side, summing to 1. */
  public static float[] kernel(int side, double sigma) {
    int radius = (int) Math.min(side >> 1, REACH * sigma);
    double[] half = new double[radius + 1];
    half[0] = 1;
    double total = 1;
    // Each weight is the last times exp(-(2i - 1) / (2 sigma^2)), so one exponential serves all.
    double ratio = radius == 0 ? 0 : StrictMath.exp(-0.5 / (sigma * sigma));
    double ratioStep = ratio * ratio;
    for (int i = 1; i <= radius; i++) {
      half[i] = half[i - 1] * ratio;
      ratio *= ratioStep;
      total += 2 * half[i];
    }
    double dropped = 0;
    while (radius > 0 && dropped + 2 * half[radius] < NEGLIGIBLE * total) {
      dropped += 2 * half[radius--];
    }
    float[] kernel = new float[2 * radius + 1];
    for (int i = 0; i < kernel.length; i++) {
      kernel[i] = (float) (half[Math.abs(i - radius)] / (total - dropped));
    }
    return kernel;
  }
}
