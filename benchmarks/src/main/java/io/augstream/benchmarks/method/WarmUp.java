package io.augstream.benchmarks.method;

import java.time.Duration;

/**
 * How a warm-up ended.
 *
 * @param settled false if the JIT was still at work when time ran out
 */
public record WarmUp(double seconds, boolean settled) {
  private static final long WINDOW_NANOS = 200_000_000;

  /** A compilation is counted only when it ends, so one quiet window may hide a long one. */
  private static final int QUIET_WINDOWS = 2;

  /** Repeats some work until the JIT has settled, or the limit is reached. */
  public static WarmUp repeat(Runnable work, Duration limit) {
    ProcessClock whole = new ProcessClock();
    int quiet = 0;
    while (quiet < QUIET_WINDOWS && whole.wall() < limit.toNanos()) {
      ProcessClock window = new ProcessClock();
      do {
        work.run();
      } while (window.wall() < WINDOW_NANOS);
      quiet = window.jitWasQuiet() ? quiet + 1 : 0;
    }
    return new WarmUp(whole.wall() / 1e9, quiet == QUIET_WINDOWS);
  }
}
