package io.augstream.cli.console;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jline.utils.Signals;

/**
 * While open, turns Ctrl-C, SIGTERM and a hang-up into a request that the command winds down. A
 * second signal ends the process at once. A shutdown hook would not do, since it races Flink's and
 * Kafka's own.
 */
public final class StopSignal implements AutoCloseable {
  private final CountDownLatch requested = new CountDownLatch(1);
  private final List<Runnable> actions = new ArrayList<>();
  private final Map<String, Object> earlierHandlers = new HashMap<>();

  private volatile String signal = "";

  private StopSignal() {}

  public static StopSignal onSignal() {
    StopSignal stop = new StopSignal();
    for (String signal : List.of("INT", "TERM", "HUP")) {
      stop.earlierHandlers.put(signal, Signals.register(signal, () -> stop.signalled(signal)));
    }
    return stop;
  }

  public boolean requested() {
    return requested.getCount() == 0;
  }

  /** The name of the signal that came, without its SIG. */
  public String signal() {
    return signal;
  }

  public void await() throws InterruptedException {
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

  private void signalled(String name) {
    synchronized (actions) {
      // A closing terminal hangs up twice, through the shell and through the kernel.
      if (requested() && name.equals("HUP")) {
        return;
      } else if (requested()) {
        Runtime.getRuntime().halt(ExitStatus.INTERRUPTED);
      }
      signal = name;
      requested.countDown();
    }
    actions.forEach(Runnable::run);
  }

  @Override
  public void close() {
    earlierHandlers.forEach(Signals::unregister);
  }
}
