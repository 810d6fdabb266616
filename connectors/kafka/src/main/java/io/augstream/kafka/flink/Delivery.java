package io.augstream.kafka.flink;

import java.util.Locale;

/** What a failure may do to a job's output. Nothing is lost either way. */
public enum Delivery {
  /** Outputs are visible at once, and those since the last checkpoint may come twice. */
  AT_LEAST_ONCE,
  /** Outputs are visible to committed readers at the next checkpoint, and never twice. */
  EXACTLY_ONCE;

  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
