package io.augstream.drills.rig;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Callable;

/** Waits for conditions, long enough for a busy machine. */
public final class Wait {
  private static final Duration TIMEOUT = Duration.ofMinutes(4);

  private Wait() {}

  /** An {@link IOException} counts as not yet: a process may not be listening. */
  public static void until(String what, Callable<Boolean> condition) throws Exception {
    long deadline = System.nanoTime() + TIMEOUT.toNanos();
    IOException last = null;
    while (System.nanoTime() < deadline) {
      try {
        if (condition.call()) {
          return;
        }
      } catch (IOException e) {
        last = e;
      }
      Thread.sleep(200);
    }
    throw new AssertionError("gave up waiting until " + what, last);
  }
}
