package io.augstream.jobs.metrics;

import io.augstream.agreement.Agreement;
import io.augstream.agreement.Check;
import io.prometheus.client.Counter;
import io.prometheus.client.Gauge;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.DoubleSupplier;

/** The audit's series for one pipeline on one engine. All exist from the start. */
public final class AuditMetrics {
  private static final Counter AUDITS =
      Counter.build("augstream_audits_total", "Audits: pass, fail, or error in the audit itself.")
          .labelNames("pipeline", "engine", "result")
          .register();
  private static final Counter MISMATCHES =
      Counter.build("augstream_audit_mismatches_total", "Checks that failed audits did not pass.")
          .labelNames("pipeline", "engine", "check")
          .register();
  private static final Counter CANDIDATES =
      counter("augstream_audit_candidates_total", "Outputs that the audit chose among.");
  private static final Counter SECONDS =
      counter("augstream_audit_seconds_total", "Workers' time spent auditing.");
  private static final Gauge COVERAGE =
      gauge(
          "augstream_audit_coverage_ratio", "The share of outputs that passed or failed an audit.");
  private static final Gauge PASS_RATE =
      gauge("augstream_audit_pass_ratio", "The share of those that passed.");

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
    COVERAGE.setChild(live(() -> judged() / candidates.get()), pipeline, engine);
    PASS_RATE.setChild(live(() -> passed.get() / judged()), pipeline, engine);
  }

  public void offered() {
    candidates.inc();
  }

  public void judged(Agreement agreement) {
    (agreement.agrees() ? passed : failed).inc();
    agreement.failedChecks().forEach(check -> Objects.requireNonNull(mismatches.get(check)).inc());
  }

  public void broke() {
    errors.inc();
  }

  public void spent(long nanos) {
    seconds.inc(nanos / 1e9);
  }

  private double judged() {
    return passed.get() + failed.get();
  }

  private static Gauge.Child live(DoubleSupplier value) {
    return new Gauge.Child() {
      @Override
      public double get() {
        return value.getAsDouble();
      }
    };
  }

  private static Counter counter(String name, String help) {
    return Counter.build(name, help).labelNames("pipeline", "engine").register();
  }

  private static Gauge gauge(String name, String help) {
    return Gauge.build(name, help).labelNames("pipeline", "engine").register();
  }
}
