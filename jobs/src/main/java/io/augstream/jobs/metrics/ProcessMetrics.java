package io.augstream.jobs.metrics;

import io.prometheus.client.hotspot.BufferPoolsExports;
import io.prometheus.client.hotspot.GarbageCollectorExports;
import io.prometheus.client.hotspot.MemoryPoolsExports;
import io.prometheus.client.hotspot.StandardExports;
import io.prometheus.client.hotspot.ThreadExports;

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
}
