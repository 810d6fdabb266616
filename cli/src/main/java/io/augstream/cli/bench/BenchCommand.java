package io.augstream.cli.bench;

import com.fasterxml.jackson.core.JacksonException;
import io.augstream.batch.Batching;
import io.augstream.batch.Indexing;
import io.augstream.benchmarks.bench.ArmNames;
import io.augstream.benchmarks.bench.Bank;
import io.augstream.benchmarks.bench.BenchSetup;
import io.augstream.benchmarks.bench.Benchmark;
import io.augstream.benchmarks.bench.Case;
import io.augstream.benchmarks.bench.Report;
import io.augstream.benchmarks.bench.SpeedChange;
import io.augstream.benchmarks.bench.Sweep;
import io.augstream.benchmarks.input.InputForm;
import io.augstream.benchmarks.input.InputManifest;
import io.augstream.benchmarks.render.HtmlReport;
import io.augstream.benchmarks.render.TextReport;
import io.augstream.cli.console.CommandException;
import io.augstream.cli.console.ExitStatus;
import io.augstream.cli.console.ProgressDisplay;
import io.augstream.cli.console.Subcommand;
import io.augstream.cli.option.BatchOptions;
import io.augstream.cli.option.Converters;
import io.augstream.cli.option.EngineOption;
import io.augstream.cli.option.LimitOptions;
import io.augstream.report.Reports;
import io.augstream.sample.Sample;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "bench",
    description = "Times engines against each other, once their outputs agree.")
public final class BenchCommand extends Subcommand {
  enum Switch {
    ON,
    OFF
  }

  @Parameters(
      arity = "1..*",
      paramLabel = "PIPELINE",
      description = "Pipeline files, presets, or the built-in banks 'chains' and 'recipes'.")
  private List<String> pipelines;

  @Mixin private BenchImages images;

  @Option(
      names = "--decoded",
      paramLabel = "SIDE",
      converter = Converters.Positive.class,
      description = "Start from the first 32 images, decoded and resized to SIDE x SIDE.")
  private @Nullable Integer decoded;

  @Option(
      names = "--seek-index",
      paramLabel = "on|off",
      description = "Whether JPEGs come with a seek index, built beforehand (default: on).")
  private Switch seekIndex = Switch.ON;

  @Option(
      names = "--engines",
      paramLabel = "ENGINE",
      split = ",",
      defaultValue = "native,fused",
      description =
          "The arms, of native, fused, cuda and cuda-to-host; the first is the baseline (default: ${DEFAULT-VALUE}).")
  private List<String> engines;

  @Option(
      names = "--trials",
      paramLabel = "N",
      converter = Converters.Positive.class,
      description = "Fresh processes, each timing every case (default: ${DEFAULT-VALUE}).")
  private int trials = 5;

  @Option(
      names = "--seconds",
      paramLabel = "S",
      description = "How long a trial times each arm of each case (default: ${DEFAULT-VALUE}).")
  private double seconds = 0.5;

  @Option(
      names = "--threads",
      paramLabel = "N",
      converter = Converters.Positive.class,
      description = "Threads that work side by side (default: ${DEFAULT-VALUE}).")
  private int threads = 1;

  @Option(
      names = "--sweep",
      paramLabel = "WHAT",
      split = ",",
      description = "Also vary each case's batch-size, threads, image-size or chain-length.")
  private List<String> sweeps = new ArrayList<>();

  @Option(
      names = "--json",
      paramLabel = "FILE",
      description = "Write the report, raw samples included.")
  private @Nullable Path json;

  @Option(
      names = "--html",
      paramLabel = "FILE",
      description = "Write one self-contained page with charts.")
  private @Nullable Path html;

  @Option(
      names = "--against",
      paramLabel = "OLD.json",
      description = "Compare with an earlier report, and fail on a regression.")
  private @Nullable Path against;

  @Mixin private BatchOptions batches;
  @Mixin private LimitOptions limits;

  @Override
  public Integer call() throws IOException, InterruptedException {
    checkCall();
    Batching batching = batches.batching(limits.limits(), Indexing.KEEP);
    List<Case> cases = cases(batching);
    Report old = against == null ? null : read(against);
    boolean allResized = cases.stream().allMatch(workload -> workload.input().side() != null);
    List<Sample> samples =
        images.load(allResized ? InputForm.RESIZED_IMAGES : Integer.MAX_VALUE, batching, err());
    var provenance = ReportSetup.provenance(spec);
    var setup =
        new BenchSetup(engines, trials, seconds, provenance, cases, InputManifest.of(samples));
    List<String> obstacles = old == null ? List.of() : SpeedChange.obstacles(old.setup(), setup);
    if (!obstacles.isEmpty()) {
      throw CommandException.wrongCall(
          against + " is not comparable: " + String.join("; ", obstacles));
    }
    Report report;
    try (ProgressDisplay progress = ProgressDisplay.start("bench", Benchmark.steps(setup), err())) {
      report = Benchmark.run(setup, samples, () -> progress.advance(1), err()::println);
    }
    return publish(report, old);
  }

  private void checkCall() {
    if (!(seconds > 0 && seconds <= 3600)) {
      throw CommandException.wrongCall("--seconds must be above 0 and at most 3600");
    }
    if (Set.copyOf(engines).size() < engines.size() || engines.isEmpty()) {
      throw CommandException.wrongCall("--engines must name each engine once");
    }
    engines.stream().map(ArmNames::engine).forEach(EngineOption::check);
    ReportSetup.checkWritable(json);
    ReportSetup.checkWritable(html);
  }

  private List<Case> cases(Batching batching) throws IOException {
    List<Case> cases = new ArrayList<>();
    for (Bank bank : Bank.named(pipelines)) {
      Integer side = decoded == null ? bank.decoded() : decoded;
      if (side != null) {
        batching.limits().checkPixels("a decoded image", side, side);
      }
      InputForm form =
          side == null ? InputForm.encoded(seekIndex == Switch.ON) : InputForm.decodedAt(side);
      cases.addAll(bank.cases(form, batching, threads));
    }
    Set<String> names = new HashSet<>();
    for (Case workload : List.copyOf(cases)) {
      if (!names.add(workload.name())) {
        throw CommandException.wrongCall("two pipelines are named '" + workload.name() + "'");
      }
      sweeps.stream().distinct().forEach(word -> cases.addAll(sweep(word).over(workload)));
    }
    return cases;
  }

  private static Sweep sweep(String word) {
    List<String> labels = Stream.of(Sweep.values()).map(Sweep::label).toList();
    if (!labels.contains(word)) {
      throw CommandException.wrongCall(
          "--sweep takes " + String.join(", ", labels) + ", not '" + word + "'");
    }
    return List.of(Sweep.values()).get(labels.indexOf(word));
  }

  private static Report read(Path file) throws IOException {
    byte[] content = Files.readAllBytes(file);
    try {
      Report report = Reports.JSON.readValue(content, Report.class);
      if (report != null && report.format() == Report.FORMAT && report.setup() != null) {
        return report;
      }
      throw CommandException.wrongCall(file + " is not a bench report of format " + Report.FORMAT);
    } catch (JacksonException e) {
      throw CommandException.wrongCall(file + " is not a bench report: " + e.getOriginalMessage());
    }
  }

  private int publish(Report report, @Nullable Report old) throws IOException {
    List<String> lines = new ArrayList<>(TextReport.lines(report));
    List<SpeedChange> changes = old == null ? List.of() : SpeedChange.between(old, report);
    if (old != null) {
      lines.addAll(List.of("", "Speed against " + against + ", in CPU time:"));
      lines.addAll(TextReport.lines(changes));
    }
    lines.forEach(line -> out().println(line.replaceAll("\\p{Cc}", "?")));
    if (json != null) {
      Reports.write(report, json);
    }
    if (html != null) {
      Files.writeString(html, HtmlReport.page(report));
    }
    if (changes.stream().anyMatch(SpeedChange::regression)
        || report.results().stream().anyMatch(result -> result.skipped() != null)) {
      return ExitStatus.FAILED;
    }
    return images.someRejected() ? ExitStatus.REJECTIONS : ExitStatus.DONE;
  }
}
