package io.augstream.steps.resize;

/** Albumentations' {@code SmallestMaxSize}. */
public final class SmallestMaxSize extends MaxSizeStep {
  public SmallestMaxSize() {
    super("smallest_max_size", "Resizes the short side to a given length, and keeps the aspect.");
  }

  @Override
  double factor(double forHeight, double forWidth) {
    return Math.max(forHeight, forWidth);
  }
}
