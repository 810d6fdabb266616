package io.augstream.jobs.metrics;

import io.augstream.engine.GpuUsage;
import io.prometheus.client.Collector;
import io.prometheus.client.CounterMetricFamily;
import io.prometheus.client.GaugeMetricFamily;
import io.prometheus.client.hotspot.BufferPoolsExports;
import io.prometheus.client.hotspot.GarbageCollectorExports;
import io.prometheus.client.hotspot.MemoryPoolsExports;
import io.prometheus.client.hotspot.StandardExports;
import io.prometheus.client.hotspot.ThreadExports;
import java.util.List;

/** The process's CPU, memory, descriptors and GPUs, and the JVM's heap, collections and threads. */
final class ProcessMetrics {
  private static boolean exported;

  private ProcessMetrics() {}

  /** Not the library's default set: its listener for collections would pin our class loader. */
  static synchronized void export() {
    if (!exported) {
      new StandardExports().register(Metrics.REGISTRY);
      new MemoryPoolsExports().register(Metrics.REGISTRY);
      new BufferPoolsExports().register(Metrics.REGISTRY);
      new GarbageCollectorExports().register(Metrics.REGISTRY);
      new ThreadExports().register(Metrics.REGISTRY);
      new GpuMetrics().register(Metrics.REGISTRY);
      exported = true;
    }
  }

  /** What this process uses of each GPU. One that has opened none has no series. */
  private static final class GpuMetrics extends Collector {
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
}
