package io.augstream.jobs.metrics;

import io.prometheus.client.Counter;
import java.util.function.LongSupplier;

/** A counter of seconds that goes on rising while its worker is stuck, and can't report. */
final class RunningTimeCounter extends Counter.Child {
  private final LongSupplier nanoTime;
  private long elapsed;
  private long started;
  private boolean running;

  RunningTimeCounter(LongSupplier nanoTime) {
    this.nanoTime = nanoTime;
  }

  synchronized void start() {
    if (!running) {
      started = nanoTime.getAsLong();
      running = true;
    }
  }

  synchronized void stop() {
    elapsed = nanos();
    running = false;
  }

  @Override
  public synchronized double get() {
    return nanos() / 1e9;
  }

  private long nanos() {
    return running ? elapsed + nanoTime.getAsLong() - started : elapsed;
  }
}
