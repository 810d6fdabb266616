package io.augstream.steps.resize;

/** Albumentations' {@code LongestMaxSize}. */
public final class LongestMaxSize extends MaxSizeStep {
  public LongestMaxSize() {
    super("longest_max_size", "Resizes the long side to a given length, and keeps the aspect.");
  }

  @Override
  double factor(double forHeight, double forWidth) {
    return Math.min(forHeight, forWidth);
  }
}
