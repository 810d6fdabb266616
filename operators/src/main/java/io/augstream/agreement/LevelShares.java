package io.augstream.agreement;

import io.augstream.image.RgbImage;

/**
 * How much of a picture shares a level, in the channel where most does.
 *
 * @param widest the share of the pixels that have the commonest level
 * @param typical the mean, over the pixels, of the share that have the same level
 */
record LevelShares(double widest, double typical) {
  static LevelShares of(RgbImage picture) {
    int[][] counts = new int[3][256];
    byte[] pixels = picture.pixels();
    for (int i = 0; i < pixels.length; i++) {
      counts[i % 3][pixels[i] & 0xFF]++;
    }
    double widest = 0;
    double typical = 0;
    for (int[] channel : counts) {
      double squares = 0;
      for (int count : channel) {
        double share = (double) count / picture.size().pixels();
        widest = Math.max(widest, share);
        squares += share * share;
      }
      typical = Math.max(typical, squares);
    }
    return new LevelShares(widest, typical);
  }
}
