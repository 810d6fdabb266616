package io.augstream.cli.console;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Shows how far a command has come: a bar on a terminal, and elsewhere a line now and then, so that
 * logs stay short. Any thread may advance it.
 */
public final class ProgressDisplay implements AutoCloseable {
  public static final long UNKNOWN = -1;

  private static final Duration BAR_PERIOD = Duration.ofMillis(200);
  private static final Duration LINE_PERIOD = Duration.ofSeconds(10);

  private final String task;
  private final long total;
  private final PrintWriter err;
  private final @Nullable ProgressBar bar;
  private final AtomicLong done = new AtomicLong();
  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private long shown;

  private ProgressDisplay(String task, long total, PrintWriter err) {
    this.task = task;
    this.total = total;
    this.err = err;
    // Java can't tell whether standard error is a terminal, so the launcher says.
    bar =
        Boolean.getBoolean("augstream.terminal")
            ? new ProgressBarBuilder()
                .setTaskName(task)
                .setInitialMax(total)
                .setUpdateIntervalMillis((int) BAR_PERIOD.toMillis())
                .showSpeed()
                .clearDisplayOnFinish()
                .build()
            : null;
  }

  /** Starts counting images, towards a total that may be {@link #UNKNOWN}. */
  public static ProgressDisplay start(String task, long total, PrintWriter err) {
    ProgressDisplay progress = new ProgressDisplay(task, total, err);
    long period = (progress.bar == null ? LINE_PERIOD : BAR_PERIOD).toMillis();
    var unused =
        progress.timer.scheduleAtFixedRate(progress::show, period, period, TimeUnit.MILLISECONDS);
    return progress;
  }

  public void advance(long count) {
    done.addAndGet(count);
  }

  public void reach(long count) {
    done.set(count);
  }

  private void show() {
    long now = done.get();
    if (bar != null) {
      bar.stepTo(now);
    } else if (now != shown) {
      err.println(task + ": " + now + (total == UNKNOWN ? "" : " of " + total));
    }
    shown = now;
  }

  @Override
  public void close() {
    timer.shutdownNow();
    if (bar != null) {
      bar.close();
    }
  }
}
