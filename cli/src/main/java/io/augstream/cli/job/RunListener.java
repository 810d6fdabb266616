package io.augstream.cli.job;

import io.augstream.cli.console.ErrorReporter;
import io.augstream.cli.console.ProgressDisplay;
import io.augstream.cli.console.RejectionLog;
import io.augstream.cli.console.StopSignal;
import io.augstream.jobs.local.JobListener;
import io.augstream.jobs.status.JobStatus;
import io.augstream.kafka.Topic;
import io.augstream.sample.Fault;
import io.augstream.sample.Outcome;
import java.io.PrintWriter;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Shows the augmentation job's progress, troubles and first rejections, and passes Ctrl-C on. */
public class RunListener implements JobListener, AutoCloseable {
  private static final int SHOWN_PER_FAULT = 3;

  private final String to;
  private final StopSignal stop;
  private final PrintWriter err;
  private final JobStatus status;
  private final Map<Fault, Long> rejections = new EnumMap<>(Fault.class);
  private @Nullable ProgressDisplay progress;
  private boolean auditFailed;

  public RunListener(String to, JobStatus status, StopSignal stop, PrintWriter err) {
    this.status = status;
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
    progress.reach(total == 0 ? status.delivered.sum() : done);
  }

  @Override
  public void notice(String line) {
    err.println(ErrorReporter.oneLine(line));
  }

  /** The audits' results, for a summary. */
  public static String audits(JobStatus status) {
    return "%s passed, %s failed".formatted(status.auditsPassed, status.auditsFailed)
        + (status.auditErrors.sum() > 0 ? ", " + status.auditErrors + " could not be run" : "");
  }

  private void showTroubles() {
    if (!auditFailed && status.auditsFailed.sum() > 0) {
      auditFailed = true;
      notice(
          "an output failed its audit: see `augstream replay " + Topic.auditOf(to) + " OUT_DIR`");
    }
    for (Outcome.Rejected rejected; (rejected = status.unseen.poll()) != null; ) {
      if (rejections.merge(rejected.fault(), 1L, Long::sum) <= SHOWN_PER_FAULT) {
        err.println(RejectionLog.line(rejected));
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
