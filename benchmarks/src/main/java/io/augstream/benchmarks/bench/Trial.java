package io.augstream.benchmarks.bench;

import io.augstream.benchmarks.method.Round;
import io.augstream.benchmarks.method.Timing;
import io.augstream.benchmarks.method.WarmUp;
import java.util.List;
import java.util.stream.Stream;

/**
 * The raw samples of one case in one fresh process. Arms are numbered as {@code engines} lists
 * them.
 *
 * @param firstCalls each arm's first record of this case, before any warm-up
 * @param jitQuiet whether the JIT stayed settled while the rounds were timed
 * @param backgroundCpu nanoseconds that the process's other threads, chiefly the collector's, took
 *     during the rounds
 */
public record Trial(
    List<String> engines,
    List<Timing> firstCalls,
    WarmUp warmUp,
    boolean jitQuiet,
    long backgroundCpu,
    List<Round> rounds) {

  /** Microseconds per image in each round. */
  public double[] wallMicros(String engine) {
    return timings(engine).mapToDouble(timing -> timing.microsPerImage(timing.wall())).toArray();
  }

  /**
   * CPU microseconds per image in each round. The process's clock is too coarse for one round, so
   * the background is taken over them all, and charged to each by the bytes that it allocated.
   */
  public double[] cpuMicros(String engine) {
    long allocated =
        rounds.stream()
            .flatMap(round -> round.timings().stream())
            .mapToLong(Timing::allocated)
            .sum();
    double perByte = (double) backgroundCpu / Math.max(1, allocated);
    return timings(engine)
        .mapToDouble(
            timing ->
                timing.microsPerImage(
                    timing.threadCpu() + Math.round(perByte * timing.allocated())))
        .toArray();
  }

  Stream<Timing> timings(String engine) {
    return rounds.stream().map(round -> round.timings().get(engines.indexOf(engine)));
  }

  double[] ratios(String a, String b) {
    return Round.blockRatios(rounds, engines.indexOf(a), engines.indexOf(b));
  }

  boolean settled() {
    return warmUp.settled() && jitQuiet;
  }

  Timing firstCall(String engine) {
    return firstCalls.get(engines.indexOf(engine));
  }
}
