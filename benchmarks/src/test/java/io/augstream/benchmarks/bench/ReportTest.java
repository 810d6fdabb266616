package io.augstream.benchmarks.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.augstream.agreement.Agreement;
import io.augstream.agreement.Check;
import io.augstream.batch.Batching;
import io.augstream.batch.Indexing;
import io.augstream.benchmarks.Provenance;
import io.augstream.benchmarks.input.InputForm;
import io.augstream.benchmarks.input.InputManifest;
import io.augstream.benchmarks.method.AgreementTally;
import io.augstream.benchmarks.method.Round;
import io.augstream.benchmarks.method.Timing;
import io.augstream.benchmarks.method.WarmUp;
import io.augstream.benchmarks.render.HtmlReport;
import io.augstream.benchmarks.render.TextReport;
import io.augstream.pipeline.Pipelines;
import io.augstream.report.Reports;
import io.augstream.sample.Limits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Reports made from synthetic samples, whose answers are known. */
class ReportTest {
  private static final List<String> ENGINES = List.of("native", "fused");
  private static final Batching BATCHING = new Batching(32, 0, Limits.DEFAULT, Indexing.KEEP);
  private static final long BROKEN = 0;

  @Test
  void bankListsEveryRatioWithItsLossesAndSkips() throws IOException {
    Report report = report(100, 1600, BROKEN);
    BankSummary bank = report.banks().get(0);
    assertThat(bank.ratios()).containsOnlyKeys("<b>win", "loss");
    assertThat(bank.geometricMean()).isCloseTo(2, within(1e-9));
    assertThat(bank.losses()).containsExactly("loss");
    assertThat(bank.skips()).containsExactly("third");
    assertThat(report.results().get(5).cpuUsPerImage()).isNull();
    assertThat(String.join("\n", TextReport.lines(report)))
        .contains(
            "8.00x (8.00 to 8.00), faster",
            "Losses: loss. Skips: third.",
            "No figure for third on fused");
  }

  @Test
  void collectorsTimeIsChargedToTheArmThatAllocated() {
    Round round =
        new Round(
            List.of(0, 1),
            List.of(
                new Timing(10, 1, 50_000, 0, 0, 0, 0, 0),
                new Timing(10, 1, 20_000, 4096, 0, 0, 0, 0)));
    Trial trial =
        new Trial(ENGINES, round.timings(), new WarmUp(1, true), true, 10_000, List.of(round));
    assertThat(trial.cpuMicros("native")).containsExactly(5);
    assertThat(trial.cpuMicros("fused")).containsExactly(3);
  }

  @Test
  void savedReportShowsWhatGotSlowerOrBroke() throws IOException {
    Report old =
        Reports.JSON.readValue(Reports.JSON.writeValueAsBytes(report(100, 100, 100)), Report.class);
    Report now = report(102, 120, BROKEN);
    assertThat(SpeedChange.obstacles(old.setup(), now.setup())).isEmpty();
    assertThat(
            SpeedChange.between(old, now).stream()
                .filter(SpeedChange::regression)
                .map(SpeedChange::name))
        .containsExactly("loss", "third");
  }

  @Test
  void runWithAnUnsettledJitShowsNoRegression() throws IOException {
    Report slower = report(200, 200, 200);
    Trial trial = slower.samples().get("<b>win").get(0);
    slower
        .samples()
        .put(
            "<b>win",
            List.of(
                new Trial(ENGINES, trial.firstCalls(), trial.warmUp(), false, 0, trial.rounds())));
    assertThat(SpeedChange.between(report(100, 200, 200), slower))
        .isNotEmpty()
        .noneMatch(SpeedChange::regression);
  }

  @Test
  void otherImagesOrInputsAreNotComparable() throws IOException {
    assertThat(
            SpeedChange.obstacles(
                setup("one", InputForm.encoded(true)), setup("other", InputForm.encoded(true))))
        .containsExactly("the images' checksum was one and is other");
    assertThat(
            SpeedChange.obstacles(
                setup("one", InputForm.encoded(true)), setup("one", InputForm.encoded(false))))
        .contains("loss's input was encoded, seek index on and is encoded, seek index off");
  }

  @Test
  void pageStandsAloneAndKeepsNamesAsText() throws IOException {
    assertThat(HtmlReport.page(report(100, 1600, BROKEN)))
        .contains("&lt;b&gt;win", "dot faster", "dot slower")
        .doesNotContain("<b>", "<script", "src=", "href=", "NaN");
  }

  @Test
  void builtInBanksParseAndSweep() throws IOException {
    List<Bank> banks = Bank.named(Bank.BUILT_IN);
    assertThat(banks.stream().map(bank -> bank.members().size())).containsExactly(18, 4);
    Case heavy = banks.get(1).cases(InputForm.encoded(true), BATCHING, 1).get(2);
    assertThat(Sweep.CHAIN_LENGTH.over(heavy).stream().map(one -> one.parse().steps().size()))
        .containsExactly(1, 2, 3, 4, 5);
    assertThat(Sweep.BATCH_SIZE.over(heavy).stream().map(one -> one.batching().size()))
        .containsExactly(1, 8, 32, 64, 128);
  }

  /** Native takes 800 us on each case, and fused as given. */
  private static Report report(long... fusedMicros) throws IOException {
    BenchSetup setup = setup("one", InputForm.encoded(true));
    List<Result> results = new ArrayList<>();
    Map<String, List<Trial>> samples = new HashMap<>();
    for (int i = 0; i < fusedMicros.length; i++) {
      Case workload = setup.cases().get(i);
      Round round = new Round(List.of(0, 1), List.of(timing(800), timing(fusedMicros[i])));
      List<Trial> trials =
          List.of(
              new Trial(
                  ENGINES,
                  round.timings(),
                  new WarmUp(1, true),
                  true,
                  0,
                  Collections.nCopies(12, round)));
      samples.put(workload.name(), trials);
      for (String engine : ENGINES) {
        boolean broken = fusedMicros[i] == BROKEN && engine.equals("fused");
        AgreementTally gate =
            broken
                ? AgreementTally.of("cat", Agreement.failed(Check.SHIFT, "is offset"))
                : AgreementTally.NONE;
        Inspection inspection =
            new Inspection("other", gate, List.of("plan"), Map.of("whole", 1), List.of());
        results.add(Result.of(workload, engine, "native", inspection, trials));
      }
    }
    return Report.of(setup, results, List.of(), samples);
  }

  private static Timing timing(long micros) {
    return new Timing(1, 1000 * micros, 1000 * micros, 0, 0, 600 * micros, 400 * micros, 0);
  }

  private static BenchSetup setup(String checksum, InputForm form) throws IOException {
    List<Bank.Member> members =
        Stream.of("<b>win", "loss", "third")
            .map(
                name ->
                    new Bank.Member(Pipelines.parse(name, "steps: [random_vertical_flip]"), "all"))
            .toList();
    return new BenchSetup(
        ENGINES,
        1,
        1,
        Provenance.capture("test", List.of("bench")),
        new Bank("made-up", null, members).cases(form, BATCHING, 1),
        new InputManifest(checksum, List.of()));
  }
}
