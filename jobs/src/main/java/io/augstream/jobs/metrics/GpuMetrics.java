package io.augstream.jobs.metrics;

import io.augstream.engine.GpuUsage;
import io.prometheus.client.Collector;
import io.prometheus.client.CounterMetricFamily;
import io.prometheus.client.GaugeMetricFamily;
import java.util.List;

/** What this process uses of each GPU. One that has opened none has no series. */
final class GpuMetrics extends Collector {
  private static final List<String> LABELS = List.of("gpu");

  @Override
  public List<MetricFamilySamples> collect() {
    var memory =
        new GaugeMetricFamily(
            "augstream_gpu_memory_bytes", "Memory that workers hold on the GPU.", LABELS);
    var waited =
        new CounterMetricFamily(
            "augstream_gpu_wait_seconds_total", "Workers' time waiting for the GPU.", LABELS);
    GpuUsage.all()
        .forEach(
            (gpu, usage) -> {
              List<String> labels = List.of(gpu.toString());
              memory.addMetric(labels, (double) usage.bytes());
              waited.addMetric(labels, usage.waitNanos() / 1e9);
            });
    return List.of(memory, waited);
  }
}
