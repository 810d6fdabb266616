package io.augstream.benchmarks.render;

import io.augstream.benchmarks.Provenance;
import io.augstream.benchmarks.bench.BankSummary;
import io.augstream.benchmarks.bench.BenchSetup;
import io.augstream.benchmarks.bench.MemoryFootprint;
import io.augstream.benchmarks.bench.Report;
import io.augstream.benchmarks.bench.Result;
import io.augstream.benchmarks.bench.Speed;
import io.augstream.benchmarks.bench.SpeedChange;
import io.augstream.benchmarks.statistics.Ratio;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A report as lines of text. The page shows the same words and figures. */
public final class TextReport {
  static final List<String> COLUMNS =
      List.of("case,engine,cpu us,median us,p10,p90,p95,images/s,first ms,B/image".split(","));

  private TextReport() {}

  public static List<String> lines(Report report) {
    String baseline = report.setup().engines().get(0);
    List<List<String>> rows = new ArrayList<>();
    rows.add(with(COLUMNS, report.setup().engines().size() > 1 ? "speed against " + baseline : ""));
    for (Result result : report.results()) {
      Ratio ratio = result.versusBaseline();
      rows.add(with(cells(result), ratio == null ? "" : ratio.describe()));
    }
    List<String> lines = new ArrayList<>(List.of(heading(report.setup()), ""));
    lines.addAll(aligned(rows));
    lines.add("");
    lines.addAll(summaries(report));
    lines.addAll(notes(report));
    return lines;
  }

  /** A line for each arm's change since an earlier run. */
  public static List<String> lines(List<SpeedChange> changes) {
    List<List<String>> rows = new ArrayList<>();
    for (SpeedChange change : changes) {
      String text = change.ratio() == null ? "not timed in both runs" : change.ratio().describe();
      rows.add(
          List.of(
              change.name(), change.engine(), text + (change.regression() ? ": REGRESSION" : "")));
    }
    return aligned(rows);
  }

  static String heading(BenchSetup setup) {
    Provenance provenance = setup.provenance();
    return "%s (%s cores), Java %s; fresh processes: %s; images: %s"
        .formatted(
            provenance.hardware().cpu(),
            provenance.hardware().cores(),
            provenance.jvm().version(),
            setup.trials(),
            setup.input().files().size());
  }

  /** One for each of the {@link #COLUMNS}. */
  static List<String> cells(Result result) {
    List<String> cells = new ArrayList<>(List.of(result.name(), result.engine()));
    Speed speed = result.speed();
    if (speed == null || result.cpuUsPerImage() == null) {
      cells.addAll(Collections.nCopies(COLUMNS.size() - cells.size(), "-"));
      return cells;
    }
    Stream.of(
            result.cpuUsPerImage(),
            speed.wallUsPerImage().median(),
            speed.wallUsPerImage().p10(),
            speed.wallUsPerImage().p90(),
            speed.wallUsPerImage().p95(),
            speed.imagesPerSecond(),
            speed.firstCallMs(),
            (double) speed.allocatedBytesPerImage())
        .forEach(figure -> cells.add(figure(figure)));
    return cells;
  }

  static List<String> summaries(Report report) {
    List<String> lines = new ArrayList<>();
    for (BankSummary bank : report.banks()) {
      if (bank.geometricMean() != null) {
        String groups =
            bank.groups().entrySet().stream()
                .map(group -> group.getKey() + " " + figure(group.getValue()) + "x")
                .collect(Collectors.joining(", "));
        lines.add(
            "%s (revision %s): %s runs at %sx the speed of %s in geometric mean%s. Losses: %s. Skips: %s."
                .formatted(
                    bank.bank(),
                    bank.revision(),
                    bank.engine(),
                    figure(bank.geometricMean()),
                    report.setup().engines().get(0),
                    bank.groups().size() > 1 ? " (" + groups + ")" : "",
                    names(bank.losses()),
                    names(bank.skips())));
      }
    }
    return lines;
  }

  /** Memory, and whatever qualifies a figure or explains a missing one. */
  static List<String> notes(Report report) {
    List<String> lines = new ArrayList<>();
    for (MemoryFootprint memory : report.memory()) {
      lines.add(
          "%s: peak RSS %s in a fresh process (%s before its first call); device memory: %s."
              .formatted(
                  memory.engine(),
                  mebibytes(memory.peakRssBytes(), "unknown"),
                  mebibytes(memory.idleRssBytes(), "unknown"),
                  mebibytes(memory.deviceBytes(), "none")));
    }
    List<String> unsettled = new ArrayList<>();
    for (Result result : report.results()) {
      String arm = result.name() + " on " + result.engine();
      List<String> rejected = result.inspection().rejected();
      if (result.skipped() != null) {
        lines.add("No figure for " + arm + ": " + result.skipped());
      } else if (!rejected.isEmpty()) {
        lines.add(
            arm + " rejects some images, which take time and don't count, as " + rejected.get(0));
      }
      if (result.speed() != null && !result.speed().jitSettled()) {
        unsettled.add(result.name());
      }
    }
    if (!unsettled.isEmpty()) {
      lines.add(
          "The JIT had not settled in every trial (try more --seconds): " + names(unsettled) + ".");
    }
    return lines;
  }

  /** Three significant digits, or all those before the point. */
  static String figure(double value) {
    return value >= 100
        ? Long.toString(Math.round(value))
        : BigDecimal.valueOf(value).round(new MathContext(3)).toPlainString();
  }

  private static String mebibytes(@Nullable Long bytes, String otherwise) {
    return bytes == null ? otherwise : (bytes >> 20) + " MiB";
  }

  private static String names(List<String> names) {
    return names.isEmpty() ? "none" : names.stream().distinct().collect(Collectors.joining(", "));
  }

  private static List<String> with(List<String> cells, String last) {
    return Stream.concat(cells.stream(), Stream.of(last)).toList();
  }

  /** The first two columns and the last are words, and the others numbers. */
  private static List<String> aligned(List<List<String>> rows) {
    int columns = rows.get(0).size();
    StringBuilder format = new StringBuilder();
    for (int column = 0; column < columns - 1; column++) {
      int at = column;
      int width = rows.stream().mapToInt(row -> row.get(at).length()).max().orElseThrow();
      format.append(column < 2 ? "%-" : "%").append(width).append("s  ");
    }
    return rows.stream()
        .map(row -> (format + "%s").formatted(row.toArray()).stripTrailing())
        .toList();
  }
}
