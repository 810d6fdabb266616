package io.augstream.primitive;

import io.augstream.image.Rect;

/**
 * Adds noise within a rectangle. The noise is a function of the seed and the pixel's place, so
 * every engine adds the same, in any order of work.
 *
 * @param mean in levels
 * @param red the standard deviation in that channel, in levels
 * @param perChannel false to give the three channels of a pixel the same unit noise
 */
public record Noise(
    int seed, Rect area, float mean, float red, float green, float blue, boolean perChannel)
    implements Standalone {
  public static final int ROW_STEP = 0x9E3779B1;
  public static final int FIRST_MIX = 0x21F0AAAD;
  public static final int SECOND_MIX = 0x735A2D97;

  /** The mean of the sum of four uniform bytes. */
  public static final int SUM_MEAN = 510;

  /** One over that sum's standard deviation. */
  public static final float SUM_SCALE = 1 / 147.8006f;

  /** The counter of a row's first pixel; the pixel at x has this plus x. */
  public int rowCounter(int y, int channel) {
    return mix(seed + ROW_STEP * (3 * y + (perChannel ? channel : 0)));
  }

  /**
   * The unit noise at a counter: the sum of a hash's four bytes, which has mean 0 and variance 1
   * once scaled, and is close to normal out to its bound of 3.45.
   */
  public static float unit(int counter) {
    int hash = mix(counter);
    int pairs = (hash & 0x00FF00FF) + (hash >>> 8 & 0x00FF00FF);
    return ((pairs & 0xFFFF) + (pairs >>> 16) - SUM_MEAN) * SUM_SCALE;
  }

  public float deviation(int channel) {
    return channel == 0 ? red : channel == 1 ? green : blue;
  }

  private static int mix(int value) {
    int hash = (value ^ value >>> 16) * FIRST_MIX;
    hash = (hash ^ hash >>> 15) * SECOND_MIX;
    return hash ^ hash >>> 15;
  }

  @Override
  public <R> R accept(Visitor<R> visitor) {
    return visitor.noise(this);
  }
}
