package io.augstream.engine;

import java.util.Collections;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;

/** What this process uses of one GPU. Reading it loads nothing of CUDA. */
public final class GpuUsage {
  private static final Map<Integer, GpuUsage> GPUS = new ConcurrentSkipListMap<>();

  private final AtomicLong held = new AtomicLong();
  private final AtomicLong peak = new AtomicLong();
  private final LongAdder waited = new LongAdder();

  private GpuUsage() {}

  /** Of each GPU that has been opened, by its number. */
  public static Map<Integer, GpuUsage> all() {
    return Collections.unmodifiableMap(GPUS);
  }

  public static GpuUsage of(int gpu) {
    return GPUS.computeIfAbsent(gpu, unused -> new GpuUsage());
  }

  /** In the pools; the context's own memory is not counted. */
  public long bytes() {
    return held.get();
  }

  public long peakBytes() {
    return peak.get();
  }

  /** The time that threads have spent waiting for the GPU. */
  public long waitNanos() {
    return waited.sum();
  }

  public void hold(long bytes) {
    peak.accumulateAndGet(held.addAndGet(bytes), Math::max);
  }

  public void waited(long nanos) {
    waited.add(nanos);
  }
}
