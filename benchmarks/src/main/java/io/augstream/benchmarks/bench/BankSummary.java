package io.augstream.benchmarks.bench;

import io.augstream.benchmarks.input.InputManifest;
import io.augstream.benchmarks.statistics.Ratio;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One engine against the baseline over a bank's own cases, sweeps left out.
 *
 * @param revision a digest of the bank's resolved pipelines and inputs' form
 * @param geometricMean of {@code ratios}; null if there are none
 * @param groups the geometric mean of each group's ratios
 * @param losses the cases whose ratio is below 1, whatever the verdict
 * @param skips the cases in which this engine or the baseline has no figure
 */
public record BankSummary(
    String bank,
    String revision,
    String engine,
    @Nullable Double geometricMean,
    Map<String, Double> ratios,
    Map<String, Double> groups,
    List<String> losses,
    List<String> skips) {

  static BankSummary of(
      List<Case> cases, String engine, String baseline, Map<String, Result> resultsByCase) {
    Map<String, Double> ratios = new LinkedHashMap<>();
    Map<String, List<Double>> grouped = new LinkedHashMap<>();
    List<String> skips = new ArrayList<>();
    for (Case workload : cases) {
      Result result = Objects.requireNonNull(resultsByCase.get(workload.name()));
      Ratio ratio = result.versusBaseline();
      if (ratio != null) {
        ratios.put(workload.name(), ratio.ratio());
        grouped.computeIfAbsent(workload.group(), group -> new ArrayList<>()).add(ratio.ratio());
      } else if (result.skipped() != null || !engine.equals(baseline)) {
        skips.add(workload.name());
      }
    }
    Map<String, Double> groups = new LinkedHashMap<>();
    grouped.forEach((group, members) -> groups.put(group, mean(members)));
    String digest =
        InputManifest.digest(cases.stream().map(one -> one.name() + one.resolved() + one.input()));
    Double mean = ratios.isEmpty() ? null : mean(List.copyOf(ratios.values()));
    List<String> losses =
        ratios.keySet().stream().filter(name -> ratios.getOrDefault(name, 1.0) < 1).toList();
    return new BankSummary(
        cases.get(0).bank(), digest.substring(0, 12), engine, mean, ratios, groups, losses, skips);
  }

  private static double mean(List<Double> ratios) {
    return Ratio.geometricMean(ratios.stream().mapToDouble(Double::doubleValue).toArray());
  }
}
