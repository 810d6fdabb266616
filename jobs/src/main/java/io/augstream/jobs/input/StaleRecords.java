package io.augstream.jobs.input;

import io.augstream.jobs.config.JobSettings;
import io.augstream.jobs.metrics.Metrics;
import io.augstream.kafka.Message;
import io.prometheus.client.Counter;
import java.time.Duration;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichFilterFunction;

/** Skips and counts the records that are too old. One with no timestamp has no age, and is kept. */
public final class StaleRecords extends RichFilterFunction<Message> {
  private static final long serialVersionUID = 1;
  private static final Counter SKIPPED =
      Metrics.counter(
          "augstream_records_skipped_total",
          "Input records older than --max-age, or than their loader waits.",
          "group");

  private final JobSettings job;

  StaleRecords(JobSettings job) {
    this.job = job;
  }

  public static void countSkipped(JobSettings job) {
    SKIPPED.labels(job.name()).inc();
    job.status().get().skipped.increment();
  }

  /** The series exists from the start, so that its rate begins at 0. */
  @Override
  public void open(OpenContext context) {
    SKIPPED.labels(job.name()).inc(0);
  }

  @Override
  public boolean filter(Message message) {
    Duration maxAge = job.maxAge();
    boolean stale =
        maxAge != null
            && message.timestamp() >= 0
            && System.currentTimeMillis() - message.timestamp() > maxAge.toMillis();
    if (stale) {
      countSkipped(job);
    }
    return !stale;
  }
}
