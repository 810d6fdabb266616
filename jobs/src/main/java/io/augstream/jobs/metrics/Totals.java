package io.augstream.jobs.metrics;

/** Images delivered and rejected by this JVM, over all pipelines. Replays count again. */
public record Totals(long delivered, long rejected) {
  public static Totals now() {
    return PipelineMetrics.totals();
  }

  public Totals since(Totals earlier) {
    return new Totals(delivered - earlier.delivered, rejected - earlier.rejected);
  }
}
