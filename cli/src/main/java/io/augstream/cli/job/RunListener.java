package io.augstream.cli.job;

import io.augstream.cli.console.ErrorReporter;
import io.augstream.cli.console.ProgressDisplay;
import io.augstream.cli.console.StopSignal;
import io.augstream.jobs.augment.RecentRejections;
import io.augstream.jobs.local.JobListener;
import io.augstream.jobs.metrics.Totals;
import io.augstream.kafka.Topic;
import io.augstream.sample.Fault;
import io.augstream.sample.Outcome;
import java.io.PrintWriter;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Shows the augmentation job's progress, troubles and first rejections, and passes Ctrl-C on. */
public final class RunListener implements JobListener, AutoCloseable {
  private static final int SHOWN_PER_FAULT = 3;

  private final String to;
  private final StopSignal stop;
  private final PrintWriter err;
  private final Totals before = Totals.now();
  private final Map<Fault, Long> rejections = new EnumMap<>(Fault.class);
  private @Nullable ProgressDisplay progress;
  private boolean auditFailed;

  public RunListener(String to, StopSignal stop, PrintWriter err) {
    this.to = to;
    this.stop = stop;
    this.err = err;
  }

  @Override
  public boolean wantsStop() {
    showTroubles();
    return stop.requested();
  }

  @Override
  public void progress(long done, long total) {
    if (progress == null) {
      progress =
          total == 0
              ? ProgressDisplay.start("images", ProgressDisplay.UNKNOWN, err)
              : ProgressDisplay.start("records", total, err);
    }
    progress.reach(total == 0 ? totals().delivered() : done);
  }

  @Override
  public void notice(String line) {
    err.println(ErrorReporter.oneLine(line));
  }

  /** This listener with no progress shown, and one more reason to stop. */
  public JobListener quietUntil(BooleanSupplier done) {
    return new JobListener() {
      @Override
      public boolean wantsStop() {
        return RunListener.this.wantsStop() || done.getAsBoolean();
      }

      @Override
      public void notice(String line) {
        RunListener.this.notice(line);
      }
    };
  }

  /** The audits' results, for a summary. */
  public static String audits(Totals totals) {
    return "%s passed, %s failed".formatted(totals.auditsPassed(), totals.auditsFailed())
        + (totals.auditErrors() > 0 ? ", " + totals.auditErrors() + " could not be run" : "");
  }

  public Totals totals() {
    return Totals.now().since(before);
  }

  private void showTroubles() {
    if (!auditFailed && totals().auditsFailed() > 0) {
      auditFailed = true;
      notice(
          "an output failed its audit: see `augstream replay " + Topic.auditOf(to) + " OUT_DIR`");
    }
    for (Outcome.Rejected rejected : RecentRejections.take()) {
      if (rejections.merge(rejected.fault(), 1L, Long::sum) <= SHOWN_PER_FAULT) {
        notice("rejected " + rejected.id() + ": " + rejected.reason());
      }
    }
  }

  @Override
  public void close() {
    if (progress != null) {
      progress.close();
    }
    showTroubles();
  }
}
