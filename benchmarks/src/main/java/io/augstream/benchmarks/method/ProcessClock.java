package io.augstream.benchmarks.method;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;

/** What the whole process has done since a moment, in nanoseconds. */
public final class ProcessClock {
  private static final OperatingSystemMXBean SYSTEM =
      (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();

  /** The share of the time that a JIT which has settled may still spend compiling. */
  private static final double QUIET = 0.03;

  private final long wallStart = System.nanoTime();
  private final long cpuStart = SYSTEM.getProcessCpuTime();
  private final long compilingStart = compiled();

  public long wall() {
    return System.nanoTime() - wallStart;
  }

  /** Of all threads, the collector's and the compiler's too. Linux counts it in steps of 10 ms. */
  public long processCpu() {
    return SYSTEM.getProcessCpuTime() - cpuStart;
  }

  /** Whether the JIT has finished next to nothing. */
  public boolean jitWasQuiet() {
    return compiled() - compilingStart <= QUIET * wall();
  }

  private static long compiled() {
    return 1_000_000 * ManagementFactory.getCompilationMXBean().getTotalCompilationTime();
  }
}
