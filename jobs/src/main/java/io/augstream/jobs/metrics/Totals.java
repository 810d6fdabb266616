package io.augstream.jobs.metrics;

import io.prometheus.client.CollectorRegistry;
import java.util.Collections;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What this JVM has counted, over all pipelines. Work that is repeated counts again.
 *
 * @param auditErrors audits that could not be carried out
 */
public record Totals(
    long delivered, long rejected, long auditsPassed, long auditsFailed, long auditErrors) {
  private static final String AUDITS = "augstream_audits_total";

  public static Totals now() {
    return new Totals(
        sum(PipelineMetrics.DELIVERED_NAME, null),
        sum(PipelineMetrics.REJECTED_NAME, null),
        sum(AUDITS, "pass"),
        sum(AUDITS, "fail"),
        sum(AUDITS, "error"));
  }

  public Totals since(Totals earlier) {
    return new Totals(
        delivered - earlier.delivered,
        rejected - earlier.rejected,
        auditsPassed - earlier.auditsPassed,
        auditsFailed - earlier.auditsFailed,
        auditErrors - earlier.auditErrors);
  }

  private static long sum(String counter, @Nullable String result) {
    return Collections.list(
            CollectorRegistry.defaultRegistry.filteredMetricFamilySamples(Set.of(counter)))
        .stream()
        .flatMap(family -> family.samples.stream())
        .filter(
            series ->
                result == null
                    || series.labelValues.get(series.labelNames.indexOf("result")).equals(result))
        .mapToLong(series -> (long) series.value)
        .sum();
  }
}
