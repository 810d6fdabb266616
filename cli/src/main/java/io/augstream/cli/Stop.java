package io.augstream.cli;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jline.utils.Signals;

/**
 * While open, turns Ctrl-C and SIGTERM into a request that the command winds down. A second signal
 * ends the process at once. A shutdown hook would not do, since it races Flink's and Kafka's own.
 */
final class Stop implements AutoCloseable {
  private final CountDownLatch requested = new CountDownLatch(1);
  private final List<Runnable> actions = new ArrayList<>();
  private final Map<String, Object> earlierHandlers = new HashMap<>();

  private Stop() {}

  static Stop onSignal() {
    Stop stop = new Stop();
    for (String signal : List.of("INT", "TERM")) {
      stop.earlierHandlers.put(signal, Signals.register(signal, stop::signalled));
    }
    return stop;
  }

  boolean requested() {
    return requested.getCount() == 0;
  }

  void await() throws InterruptedException {
    requested.await();
  }

  /** Waits at most this long, and tells whether a stop was requested. */
  boolean await(Duration timeout) throws InterruptedException {
    return requested.await(timeout.toNanos(), TimeUnit.NANOSECONDS);
  }

  /** Runs the action on the signal's thread, or now if the signal has come already. */
  void whenRequested(Runnable action) {
    synchronized (actions) {
      if (!requested()) {
        actions.add(action);
        return;
      }
    }
    action.run();
  }

  private void signalled() {
    synchronized (actions) {
      if (requested()) {
        Runtime.getRuntime().halt(ExitStatus.INTERRUPTED);
      }
      requested.countDown();
    }
    actions.forEach(Runnable::run);
  }

  @Override
  public void close() {
    earlierHandlers.forEach(Signals::unregister);
  }
}
