package io.augstream.benchmarks.render;

import io.augstream.benchmarks.bench.Result;
import io.augstream.benchmarks.statistics.Ratio;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The charts and table of one bank or one sweep. Places and widths are percentages of a chart. */
record ReportSection(String title, List<Result> results) {
  record Tick(String label, String left) {}

  record Stretch(String left, String width) {}

  record RatioRow(
      String name,
      String engine,
      Stretch parity,
      Stretch interval,
      String dot,
      String verdict,
      String text) {}

  record Part(String stage, String micros, String width) {}

  record Bar(String name, String engine, boolean first, List<Part> parts, String total) {}

  boolean hasRatios() {
    return measuredRatios().findAny().isPresent();
  }

  List<Tick> ticks() {
    return IntStream.rangeClosed(lowestPower(), highestPower())
        .mapToObj(
            power ->
                new Tick(
                    (power < 0 ? "1/" + (1L << -power) : Long.toString(1L << power)) + "x",
                    percent(place(Math.pow(2, power)))))
        .toList();
  }

  List<RatioRow> ratios() {
    List<RatioRow> rows = new ArrayList<>();
    for (Result result : results) {
      Ratio ratio = result.versusBaseline();
      if (ratio != null) {
        rows.add(
            new RatioRow(
                result.name(),
                result.engine(),
                stretch(0.95, 1.05),
                stretch(ratio.low(), ratio.high()),
                percent(place(ratio.ratio())),
                ratio.verdict().label(),
                ratio.describe()));
      }
    }
    return rows;
  }

  List<Bar> bars() {
    double longest = results.stream().mapToDouble(ReportSection::total).max().orElseThrow();
    List<Bar> bars = new ArrayList<>();
    for (Result result : results) {
      List<Part> parts = new ArrayList<>();
      stages(result)
          .forEach(
              (stage, micros) ->
                  parts.add(new Part(stage, TextReport.figure(micros), percent(micros / longest))));
      if (!parts.isEmpty()) {
        boolean first = bars.isEmpty() || !bars.get(bars.size() - 1).name.equals(result.name());
        bars.add(
            new Bar(
                result.name(), result.engine(), first, parts, TextReport.figure(total(result))));
      }
    }
    return bars;
  }

  List<List<String>> rows() {
    return results.stream().map(TextReport::cells).toList();
  }

  private static Map<String, Double> stages(Result result) {
    return result.speed() == null ? Map.of() : result.speed().stageUsPerImage();
  }

  private static double total(Result result) {
    return stages(result).values().stream().mapToDouble(Double::doubleValue).sum();
  }

  private Stream<Ratio> measuredRatios() {
    return results.stream().flatMap(result -> Stream.ofNullable(result.versusBaseline()));
  }

  private int lowestPower() {
    return (int) Math.floor(log2(measuredRatios().mapToDouble(Ratio::low).reduce(0.5, Math::min)));
  }

  private int highestPower() {
    return (int) Math.ceil(log2(measuredRatios().mapToDouble(Ratio::high).reduce(2, Math::max)));
  }

  /** Leaves a margin for the outer ticks' labels. */
  private double place(double ratio) {
    return 0.04 + 0.92 * (log2(ratio) - lowestPower()) / (highestPower() - lowestPower());
  }

  private Stretch stretch(double low, double high) {
    return new Stretch(percent(place(low)), percent(place(high) - place(low)));
  }

  private static double log2(double value) {
    return Math.log(value) / Math.log(2);
  }

  private static String percent(double share) {
    return String.format(Locale.ROOT, "%.2f", 100 * share);
  }
}
