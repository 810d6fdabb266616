package io.augstream.step;

import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler;

/**
 * A step's only source of randomness: SplitMix64, started afresh for each step of each view of each
 * sample. Commons RNG's samplers accept it, for other distributions.
 */
public final class Draw implements UniformRandomProvider {
  private static final long GOLDEN_GAMMA = 0x9E3779B97F4A7C15L;

  private long state;

  private Draw(long state) {
    this.state = state;
  }

  public static Draw seeded(long seed) {
    return new Draw(mix(seed));
  }

  /** Folds a number into a key. The order matters, and near numbers give unrelated keys. */
  public static long key(long key, long part) {
    return mix(mix(key + GOLDEN_GAMMA) + part);
  }

  /** Folds text into a key. */
  public static long key(long key, String text) {
    long folded = key(key, text.length());
    for (int i = 0; i < text.length(); i++) {
      folded = mix(folded + GOLDEN_GAMMA + text.charAt(i));
    }
    return folded;
  }

  /** Starts again, as {@link #seeded} would. */
  public Draw reseed(long seed) {
    state = mix(seed);
    return this;
  }

  @Override
  public long nextLong() {
    state += GOLDEN_GAMMA;
    return mix(state);
  }

  /** Uniform between the bounds, which may be equal. */
  public double uniform(double low, double high) {
    return low + (high - low) * nextDouble();
  }

  /** Uniform over the whole numbers from {@code low} to {@code high}, both included. */
  public int integer(int low, int high) {
    return (int) nextLong(low, high + 1L);
  }

  /** True with probability {@code p}. */
  public boolean chance(double p) {
    return nextDouble() < p;
  }

  public double normal(double mean, double deviation) {
    return mean + deviation * ZigguratSampler.NormalizedGaussian.of(this).sample();
  }

  private static long mix(long value) {
    long z = (value ^ value >>> 30) * 0xBF58476D1CE4E5B9L;
    z = (z ^ z >>> 27) * 0x94D049BB133111EBL;
    return z ^ z >>> 31;
  }
}
