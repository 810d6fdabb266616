package io.augstream.benchmarks.render;

import com.samskivert.mustache.Mustache;
import io.augstream.benchmarks.Provenance;
import io.augstream.benchmarks.bench.BenchSetup;
import io.augstream.benchmarks.bench.Case;
import io.augstream.benchmarks.bench.Inspection;
import io.augstream.benchmarks.bench.Report;
import io.augstream.benchmarks.bench.Result;
import io.augstream.benchmarks.method.Timing;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A report as one page that needs no other file and no script. */
public final class HtmlReport {
  private record Fact(String title, String text) {}

  private HtmlReport() {}

  public static String page(Report report) throws IOException {
    Map<String, Object> model =
        Map.of(
            "heading", TextReport.heading(report.setup()),
            "summaries", TextReport.summaries(report),
            "baseline", report.setup().engines().get(0),
            "stages", Timing.NONE.stages().keySet(),
            "columns", TextReport.COLUMNS,
            "sections", sections(report),
            "notes", TextReport.notes(report),
            "plans", report.results().stream().map(HtmlReport::plan).toList(),
            "facts", facts(report.setup()));
    try (Reader template =
        new InputStreamReader(
            HtmlReport.class.getResourceAsStream("report.html"), StandardCharsets.UTF_8)) {
      return Mustache.compiler().compile(template).execute(model);
    }
  }

  private static List<ReportSection> sections(Report report) {
    Map<String, List<Result>> sections = new LinkedHashMap<>();
    for (Case workload : report.setup().cases()) {
      String title =
          workload.point() == null
              ? "Bank: " + workload.bank() + " (" + workload.input().describe() + ")"
              : "Sweep: " + workload.point().sweep().label();
      sections
          .computeIfAbsent(title, unused -> new ArrayList<>())
          .addAll(report.resultsOf(workload));
    }
    return sections.entrySet().stream()
        .map(entry -> new ReportSection(entry.getKey(), entry.getValue()))
        .toList();
  }

  private static Fact plan(Result result) {
    Inspection found = result.inspection();
    long compared = found.gate().compared();
    String agreement =
        "agrees with %s on %s of %s samples"
            .formatted(found.reference(), compared - found.gate().failed(), compared);
    String how = "\nreorder: %s\ndecode routes: %s\n\n".formatted(result.reorder(), found.routes());
    return new Fact(
        result.name() + " on " + result.engine() + ": " + agreement,
        found.gate().describeWorst() + how + String.join("\n", found.plan()));
  }

  private static List<Fact> facts(BenchSetup setup) {
    Provenance provenance = setup.provenance();
    List<Fact> facts = new ArrayList<>();
    facts.add(new Fact("command", String.join(" ", provenance.command())));
    facts.add(new Fact("started", provenance.started()));
    facts.add(new Fact("version", provenance.version()));
    facts.add(new Fact("commit", Objects.requireNonNullElse(provenance.commit(), "unknown")));
    provenance
        .jars()
        .forEach(jar -> facts.add(new Fact("jar", jar.name() + ", SHA-256 " + jar.sha256())));
    facts.add(
        new Fact(
            "JVM", provenance.jvm().name() + " " + String.join(" ", provenance.jvm().flags())));
    facts.add(new Fact("system", provenance.hardware().system()));
    facts.add(new Fact("images", "SHA-256 " + setup.input().sha256()));
    return facts;
  }
}
