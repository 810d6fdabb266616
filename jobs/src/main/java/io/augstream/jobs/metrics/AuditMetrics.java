package io.augstream.jobs.metrics;

import static io.augstream.jobs.metrics.Metrics.pipelineCounter;

import io.augstream.agreement.Agreement;
import io.augstream.agreement.Check;
import io.augstream.jobs.audit.AuditResult;
import io.prometheus.client.Counter;
import io.prometheus.client.Gauge;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;

/** The audit's series for one pipeline on one engine. All exist from the start. */
public final class AuditMetrics {
  private static final Counter AUDITS =
      pipelineCounter(
          "augstream_audits_total", "Audits: pass, fail, or error in the audit itself.", "result");
  private static final Counter MISMATCHES =
      pipelineCounter(
          "augstream_audit_mismatches_total", "Checks that failed audits did not pass.", "check");
  private static final Counter CANDIDATES =
      pipelineCounter("augstream_audit_candidates_total", "Outputs that the audit chose among.");
  private static final Counter SECONDS =
      pipelineCounter("augstream_audit_seconds_total", "Workers' time spent auditing.");
  private static final Gauge COVERAGE =
      Metrics.gauge(
          "augstream_audit_coverage_ratio",
          "The share of outputs that passed or failed an audit.",
          "pipeline",
          "engine");
  private static final Gauge PASS_RATE =
      Metrics.gauge(
          "augstream_audit_pass_ratio", "The share of those that passed.", "pipeline", "engine");

  private final Counter.Child candidates;
  private final Counter.Child seconds;
  private final Counter.Child passed;
  private final Counter.Child failed;
  private final Counter.Child errors;
  private final Map<Check, Counter.Child> mismatches = new EnumMap<>(Check.class);

  public AuditMetrics(String pipeline, String engine) {
    candidates = CANDIDATES.labels(pipeline, engine);
    seconds = SECONDS.labels(pipeline, engine);
    passed = AUDITS.labels(pipeline, engine, "pass");
    failed = AUDITS.labels(pipeline, engine, "fail");
    errors = AUDITS.labels(pipeline, engine, "error");
    for (Check check : Check.values()) {
      mismatches.put(check, MISMATCHES.labels(pipeline, engine, check.label()));
    }
    COVERAGE.setChild(Metrics.live(() -> judged() / candidates.get()), pipeline, engine);
    PASS_RATE.setChild(Metrics.live(() -> passed.get() / judged()), pipeline, engine);
  }

  public void offered() {
    candidates.inc();
  }

  public void audited(AuditResult result) {
    Agreement agreement = result.agreement();
    seconds.inc(result.nanos() / 1e9);
    (agreement == null ? errors : agreement.agrees() ? passed : failed).inc();
    if (agreement != null) {
      agreement
          .failedChecks()
          .forEach(check -> Objects.requireNonNull(mismatches.get(check)).inc());
    }
  }

  private double judged() {
    return passed.get() + failed.get();
  }
}
