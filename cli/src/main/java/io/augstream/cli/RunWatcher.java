package io.augstream.cli;

import io.augstream.jobs.augment.RecentRejections;
import io.augstream.jobs.local.Watcher;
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
final class RunWatcher implements Watcher, AutoCloseable {
  private static final int SHOWN_PER_FAULT = 3;

  private final String to;
  private final Stop stop;
  private final PrintWriter err;
  private final Totals before = Totals.now();
  private final Map<Fault, Long> rejections = new EnumMap<>(Fault.class);
  private @Nullable Progress progress;
  private boolean auditFailed;

  RunWatcher(String to, Stop stop, PrintWriter err) {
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
              ? Progress.start("images", Progress.UNKNOWN, err)
              : Progress.start("records", total, err);
    }
    progress.reach(total == 0 ? totals().delivered() : done);
  }

  @Override
  public void notice(String line) {
    err.println(Failures.oneLine(line));
  }

  /** This watcher with no progress shown, and one more reason to stop. */
  Watcher quietUntil(BooleanSupplier done) {
    return new Watcher() {
      @Override
      public boolean wantsStop() {
        return RunWatcher.this.wantsStop() || done.getAsBoolean();
      }

      @Override
      public void notice(String line) {
        RunWatcher.this.notice(line);
      }
    };
  }

  /** The audits' results, for a summary. */
  static String audits(Totals totals) {
    return "%s passed, %s failed".formatted(totals.auditsPassed(), totals.auditsFailed())
        + (totals.auditErrors() > 0 ? ", " + totals.auditErrors() + " could not be run" : "");
  }

  Totals totals() {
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
