package io.augstream.benchmarks.bench;

import io.augstream.benchmarks.method.Timing;
import io.augstream.benchmarks.statistics.Percentiles;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * One arm's figures over all trials.
 *
 * @param wallUsPerImage over the rounds, each of them whole passes through the images
 * @param firstCallMs the first record in a fresh process, as the median of the trials
 * @param jitSettled false if any trial was timed with the JIT still at work
 */
public record Speed(
    Percentiles wallUsPerImage,
    double imagesPerSecond,
    Map<String, Double> stageUsPerImage,
    double firstCallMs,
    long allocatedBytesPerImage,
    boolean jitSettled) {

  static Speed of(String engine, List<Trial> trials) {
    Percentiles wall =
        Percentiles.of(
            trials.stream()
                .flatMapToDouble(trial -> Arrays.stream(trial.wallMicros(engine)))
                .toArray());
    Timing total =
        trials.stream().flatMap(trial -> trial.timings(engine)).reduce(Timing.NONE, Timing::plus);
    return new Speed(
        wall,
        1e6 / wall.median(),
        total.stages(),
        Percentiles.medianOf(
            trials.stream().mapToDouble(trial -> trial.firstCall(engine).wall() / 1e6).toArray()),
        total.allocated() / Math.max(1, total.images()),
        trials.stream().allMatch(Trial::settled));
  }
}
