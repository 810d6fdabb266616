package io.augstream.codec.jpeg;

/**
 * How one component is laid out along one axis of a reduced picture.
 *
 * @param blocks in an MCU
 * @param points samples that each block is transformed to: 8 at full scale
 * @param stretch pixels that each sample covers
 * @param length samples that belong to the picture
 */
public record AxisSampling(int blocks, int points, int stretch, int length) {

  /** A subsampled component gets a larger transform in place of being stretched, where one fits. */
  static AxisSampling of(int blocks, int mostBlocks, int pixels, int reduction) {
    int points = 8 / reduction;
    int stretch = mostBlocks / blocks;
    while (points < 8 && stretch % 2 == 0) {
      points *= 2;
      stretch /= 2;
    }
    return new AxisSampling(blocks, points, stretch, (pixels - 1) / (reduction * stretch) + 1);
  }

  /** Samples in an MCU. */
  public int perMcu() {
    return blocks * points;
  }
}
