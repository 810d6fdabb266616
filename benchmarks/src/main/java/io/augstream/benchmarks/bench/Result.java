package io.augstream.benchmarks.bench;

import io.augstream.benchmarks.statistics.Percentiles;
import io.augstream.benchmarks.statistics.Ratio;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One engine on one case.
 *
 * @param name the case's
 * @param skipped why there is no speed figure; null if there is one
 * @param cpuUsPerImage the median over all rounds, the collector's work included
 * @param versusBaseline the first engine's time over this one's, where both were timed
 */
public record Result(
    String pipeline,
    String engine,
    String name,
    String reorder,
    @Nullable String skipped,
    @Nullable Double cpuUsPerImage,
    @Nullable Speed speed,
    @Nullable Ratio versusBaseline,
    Inspection inspection) {

  static Result of(
      Case workload, String engine, String baseline, Inspection inspection, List<Trial> trials) {
    String skipped = inspection.obstacle().orElse(null);
    Double cpu = null;
    Speed speed = null;
    Ratio ratio = null;
    if (skipped == null) {
      cpu =
          Percentiles.medianOf(
              trials.stream()
                  .flatMapToDouble(trial -> Arrays.stream(trial.cpuMicros(engine)))
                  .toArray());
      speed = Speed.of(engine, trials);
      if (!engine.equals(baseline) && trials.get(0).engines().contains(baseline)) {
        ratio = Ratio.paired(trials.stream().map(trial -> trial.ratios(baseline, engine)).toList());
      }
    }
    String reorder = workload.resolved().path("reorder").asText();
    String name = workload.name();
    return new Result(
        workload.pipeline(), engine, name, reorder, skipped, cpu, speed, ratio, inspection);
  }
}
