package io.augstream.agreement;

/**
 * How far apart two pictures are, whether or not that is too far.
 *
 * @param meanLevels the mean absolute difference, in levels of 255
 * @param maxLevels the largest difference of one element
 * @param shiftPixels the systematic offset, estimated from the gradient
 */
public record Distance(double meanLevels, int maxLevels, double shiftPixels) {
  public static final Distance NONE = new Distance(0, 0, 0);

  /** The larger of each figure. */
  public Distance max(Distance other) {
    return new Distance(
        Math.max(meanLevels, other.meanLevels),
        Math.max(maxLevels, other.maxLevels),
        Math.max(shiftPixels, other.shiftPixels));
  }
}
