package io.augstream.benchmarks.statistics;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** What an interval for (a's time over b's) says of b. */
public enum Verdict {
  /** The whole interval lies above 1.05. */
  FASTER,
  /** The whole interval lies below 0.95. */
  SLOWER,
  /** The whole interval lies within 0.95 to 1.05. */
  EQUIVALENT,
  UNDECIDED;

  private static final double MARGIN = 0.05;

  public static Verdict of(double low, double high) {
    if (low > 1 + MARGIN) {
      return FASTER;
    }
    if (high < 1 - MARGIN) {
      return SLOWER;
    }
    return low >= 1 - MARGIN && high <= 1 + MARGIN ? EQUIVALENT : UNDECIDED;
  }

  @JsonValue
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
