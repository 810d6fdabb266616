package io.augstream;

/** Shares out one thread's time. Reading the clock is a tenth of the cheapest sample's cost. */
final class LapTimer {
  private long start;

  /** The nanoseconds since the last call. */
  long lap() {
    long before = start;
    start = System.nanoTime();
    return start - before;
  }
}
