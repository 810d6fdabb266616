package io.augstream.jobs.metrics;

import io.prometheus.client.CollectorRegistry;
import io.prometheus.client.Counter;
import io.prometheus.client.Gauge;
import java.util.function.DoubleSupplier;
import org.apache.commons.lang3.ArrayUtils;

/**
 * The registry of all our series. It is not the library's default one, which anything else in a
 * Flink process may fill or serve. Nothing but Prometheus reads it.
 */
public final class Metrics {
  public static final CollectorRegistry REGISTRY = new CollectorRegistry(true);

  private Metrics() {}

  public static Counter counter(String name, String help, String... labels) {
    return Counter.build(name, help).labelNames(labels).register(REGISTRY);
  }

  /** A counter by pipeline and engine, and then by any more labels. */
  static Counter pipelineCounter(String name, String help, String... more) {
    return counter(name, help, ArrayUtils.addAll(new String[] {"pipeline", "engine"}, more));
  }

  public static Gauge gauge(String name, String help, String... labels) {
    return Gauge.build(name, help).labelNames(labels).register(REGISTRY);
  }

  /** A series that is worked out at each scrape. */
  public static Gauge.Child live(DoubleSupplier value) {
    return new Gauge.Child() {
      @Override
      public double get() {
        return value.getAsDouble();
      }
    };
  }
}
