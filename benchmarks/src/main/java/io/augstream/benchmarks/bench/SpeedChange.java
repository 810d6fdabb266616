package io.augstream.benchmarks.bench;

import io.augstream.benchmarks.Provenance;
import io.augstream.benchmarks.statistics.Ratio;
import io.augstream.benchmarks.statistics.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How one arm has changed since an earlier run.
 *
 * @param ratio the earlier CPU time over the present one; null unless both runs timed the arm, and
 *     undecided unless the JIT had settled in both
 * @param regression whether the arm is slower, or has lost its figure
 */
public record SpeedChange(String name, String engine, @Nullable Ratio ratio, boolean regression) {
  /** Why two runs can't be compared; empty if they can. Only augstream's own build may differ. */
  public static List<String> obstacles(BenchSetup old, BenchSetup now) {
    List<String> obstacles = new ArrayList<>();
    Provenance before = old.provenance();
    Provenance after = now.provenance();
    differ("the images' checksum", old.input().sha256(), now.input().sha256(), obstacles);
    differ("the CPU", before.hardware().cpu(), after.hardware().cpu(), obstacles);
    differ("the number of cores", before.hardware().cores(), after.hardware().cores(), obstacles);
    differ("the JVM", before.jvm().version(), after.jvm().version(), obstacles);
    differ("the JVM's tuning", tuning(before), tuning(after), obstacles);
    for (String engine : now.engines()) {
      if (!old.engines().contains(engine)) {
        obstacles.add("the engine " + engine + " was not in it");
      }
    }
    Map<String, Case> oldCases =
        old.cases().stream().collect(Collectors.toMap(Case::name, one -> one));
    for (Case workload : now.cases()) {
      Case earlier = oldCases.get(workload.name());
      String of = workload.name() + "'s ";
      if (earlier == null) {
        obstacles.add("the case " + workload.name() + " was not in it");
      } else {
        differ(of + "pipeline", earlier.resolved(), workload.resolved(), obstacles);
        differ(of + "input", earlier.input().describe(), workload.input().describe(), obstacles);
        differ(of + "batching", earlier.batching(), workload.batching(), obstacles);
        differ(of + "thread count", earlier.threads(), workload.threads(), obstacles);
      }
    }
    return obstacles;
  }

  /** One for each result of the present run, which must have no {@link #obstacles}. */
  public static List<SpeedChange> between(Report old, Report now) {
    List<SpeedChange> changes = new ArrayList<>();
    for (Result result : now.results()) {
      boolean hadFigure =
          old.results().stream()
              .anyMatch(
                  earlier ->
                      earlier.name().equals(result.name())
                          && earlier.engine().equals(result.engine())
                          && earlier.skipped() == null);
      Ratio ratio =
          hadFigure && result.skipped() == null
              ? Ratio.unpaired(old.cpuMicros(result), now.cpuMicros(result))
              : null;
      if (ratio != null && !(old.settled(result) && now.settled(result))) {
        ratio = new Ratio(ratio.ratio(), ratio.interval(), Verdict.UNDECIDED);
      }
      boolean regression = ratio == null ? hadFigure : ratio.verdict() == Verdict.SLOWER;
      changes.add(new SpeedChange(result.name(), result.engine(), ratio, regression));
    }
    return changes;
  }

  /** The flags that steer the compiler, the heap and the Vector API, less any that name a file. */
  private static List<String> tuning(Provenance provenance) {
    return provenance.jvm().flags().stream()
        .filter(flag -> (flag.startsWith("-X") || flag.startsWith("-Djdk.")) && !flag.contains("/"))
        .toList();
  }

  private static void differ(String what, Object old, Object now, List<String> obstacles) {
    if (!old.equals(now)) {
      obstacles.add(what + " was " + old + " and is " + now);
    }
  }
}
