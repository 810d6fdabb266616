package io.augstream.benchmarks.bench;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A finished run, as its JSON holds it.
 *
 * @param samples by case, the raw samples of each trial
 */
public record Report(
    int format,
    List<Result> results,
    List<BankSummary> banks,
    List<MemoryFootprint> memory,
    BenchSetup setup,
    Map<String, List<Trial>> samples) {
  public static final int FORMAT = 1;

  static Report of(
      BenchSetup setup,
      List<Result> results,
      List<MemoryFootprint> memory,
      Map<String, List<Trial>> samples) {
    Map<String, List<Case>> banks =
        setup.cases().stream()
            .filter(workload -> workload.point() == null)
            .collect(Collectors.groupingBy(Case::bank, LinkedHashMap::new, Collectors.toList()));
    List<String> engines = setup.engines();
    List<BankSummary> summaries = new ArrayList<>();
    for (String engine : engines.size() == 1 ? engines : engines.subList(1, engines.size())) {
      Map<String, Result> byCase =
          results.stream()
              .filter(result -> result.engine().equals(engine))
              .collect(Collectors.toMap(Result::name, result -> result));
      banks
          .values()
          .forEach(cases -> summaries.add(BankSummary.of(cases, engine, engines.get(0), byCase)));
    }
    return new Report(FORMAT, results, summaries, memory, setup, samples);
  }

  /** The results of one case, in the engines' order. */
  public List<Result> resultsOf(Case workload) {
    return results.stream().filter(result -> result.name().equals(workload.name())).toList();
  }

  boolean settled(Result result) {
    return samples.getOrDefault(result.name(), List.of()).stream().allMatch(Trial::settled);
  }

  List<double[]> cpuMicros(Result result) {
    return samples.getOrDefault(result.name(), List.of()).stream()
        .map(trial -> trial.cpuMicros(result.engine()))
        .toList();
  }
}
