package io.augstream.cli.console;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.jline.utils.Signals;

/**
 * While open, turns Ctrl-C, SIGTERM and a hang-up into a request that the command winds down. A
 * second signal ends the process at once. A shutdown hook would not do, since it races Flink's and
 * Kafka's own.
 */
public final class StopSignal implements AutoCloseable {
  private final CountDownLatch requested = new CountDownLatch(1);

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

  private synchronized void signalled(String name) {
    if (!requested()) {
      signal = name;
      requested.countDown();
    } else if (!name.equals("HUP")) { // a closing terminal hangs up twice
      Runtime.getRuntime().halt(ExitStatus.INTERRUPTED);
    }
  }

  @Override
  public void close() {
    earlierHandlers.forEach(Signals::unregister);
  }
}
