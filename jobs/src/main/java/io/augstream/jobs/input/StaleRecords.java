package io.augstream.jobs.input;

import io.augstream.kafka.Message;
import io.prometheus.client.Counter;
import java.time.Duration;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichFilterFunction;
import org.jspecify.annotations.Nullable;

/** Skips and counts the records that are too old. One with no timestamp has no age, and is kept. */
public final class StaleRecords extends RichFilterFunction<Message> {
  private static final long serialVersionUID = 1;
  private static final Counter SKIPPED =
      Counter.build(
              "augstream_records_skipped_total",
              "Input records older than --max-age, or than their loader waits.")
          .labelNames("group")
          .register();

  private final String group;
  private final long maxAgeMillis;

  StaleRecords(String group, @Nullable Duration maxAge) {
    this.group = group;
    maxAgeMillis = maxAge == null ? Long.MAX_VALUE : maxAge.toMillis();
  }

  /** How many this JVM has skipped for a consumer group. */
  public static long skipped(String group) {
    return (long) SKIPPED.labels(group).get();
  }

  public static void countSkipped(String group) {
    SKIPPED.labels(group).inc();
  }

  /** The series exists from the start, so that its rate begins at 0. */
  @Override
  public void open(OpenContext context) {
    SKIPPED.labels(group).inc(0);
  }

  @Override
  public boolean filter(Message message) {
    boolean stale =
        message.timestamp() >= 0 && System.currentTimeMillis() - message.timestamp() > maxAgeMillis;
    if (stale) {
      countSkipped(group);
    }
    return !stale;
  }
}
