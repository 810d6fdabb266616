package io.augstream.jobs.audit;

import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.Augmenter;
import io.augstream.benchmarks.input.Scenes;
import io.augstream.image.EncodedImage;
import io.augstream.image.Size;
import io.augstream.jobs.metrics.AuditMetrics;
import io.augstream.jobs.metrics.Metrics;
import io.augstream.pipeline.Pipeline;
import io.augstream.pipeline.Pipelines;
import io.augstream.sample.Annotations;
import io.augstream.sample.Limits;
import io.augstream.sample.Outcome;
import io.augstream.sample.Request;
import io.augstream.sample.Sample;
import io.augstream.tensor.DocumentWriter;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AuditorTest {
  private static final Pipeline MIXING =
      Pipelines.parse(
          "mixing", "{steps: [{resize: {size: [48, 64]}}, mix_up], output: {dtype: float32}}");
  private static final List<Sample> RECORD =
      IntStream.range(0, 3)
          .mapToObj(
              i ->
                  Sample.of("s" + i, EncodedImage.of(Scenes.jpeg(i, new Size(80, 60))))
                      .with(Annotations.ofLabel(i)))
          .toList();

  private final String label = UUID.randomUUID().toString();
  private final AuditMetrics metrics = new AuditMetrics(label, "fused");
  private final Outcome.Augmented outcome = make();
  private final byte[] document = new DocumentWriter(MIXING, Limits.DEFAULT).write(outcome, 4);

  @Test
  void choosesItsShareBySampleAndEpochAlone() {
    assertThat(chosen(0)).hasSizeBetween(160, 240).isEqualTo(chosen(0)).isNotEqualTo(chosen(1));
  }

  @Test
  void auditsTheFirstFewAndReportsCoverage() {
    try (Auditor auditor = auditor(Limits.DEFAULT, 1e-12)) {
      for (int i = 0; i < 4 * Auditor.FIRST; i++) {
        assertThat(audit(auditor, document)).isEmpty();
      }
    }
    assertThat(audits("pass")).isEqualTo(Auditor.FIRST);
    assertThat(gauge("augstream_audit_coverage_ratio")).isEqualTo(0.25);
    assertThat(gauge("augstream_audit_pass_ratio")).isEqualTo(1);
  }

  @Test
  void rateOfZeroAuditsNothing() {
    try (Auditor auditor = auditor(Limits.DEFAULT, 0)) {
      assertThat(audit(auditor, new byte[0])).isEmpty();
    }
    assertThat(gauge("augstream_audit_coverage_ratio")).isZero();
  }

  @Test
  void judgesTheEmittedBytesAndItsReportReplays() throws IOException {
    FailureReport report = reportOnDamage(Limits.DEFAULT);
    assertThat(report.finding().id()).isEqualTo("s1");
    assertThat(report.finding().checks()).containsExactly("range");
    assertThat(audits("fail")).isEqualTo(1);

    Replay replay = Replay.of(report, Limits.DEFAULT);
    assertThat(replay.afresh().agrees()).isTrue();
    assertThat(replay.picture().size()).isEqualTo(new Size(3 * 72 + 8, 56 + 8));
    int[] difference =
        IntStream.range(0, 48).map(y -> replay.picture().at(2 * 72 + 40, 8 + y, 1)).toArray();
    assertThat(Arrays.stream(difference).max().orElseThrow()).isGreaterThan(200);
  }

  @Test
  void reportKeepsWithinTheRecordLimitAndStillReplays() throws IOException {
    Limits tight = new Limits(Limits.DEFAULT.pixels(), document.length + 1000);
    FailureReport report = reportOnDamage(tight);
    assertThat(report.document()).isNull();
    assertThat(Replay.of(report, tight).afresh().agrees()).isTrue();
  }

  @Test
  void documentCutShortFails() throws IOException {
    try (Auditor auditor = auditor(Limits.DEFAULT, 1)) {
      byte[] json = audit(auditor, Arrays.copyOf(document, 500)).orElseThrow();
      assertThat(FailureReport.read(json).orElseThrow().finding().checks())
          .containsExactly("shape");
    }
  }

  @Test
  void auditThatBreaksIsCountedAndTheNextWorks() {
    try (Auditor auditor = auditor(Limits.DEFAULT, 1)) {
      assertThat(audit(auditor, 4, 99, outcome, document)).isEmpty();
      assertThat(audit(auditor, document)).isEmpty();
    }
    assertThat(List.of(audits("error"), audits("pass"), audits("fail")))
        .containsExactly(1.0, 1.0, 0.0);
  }

  @Test
  void mixedRecordsAreAuditedWholeOrNotAtAll() {
    Set<Double> auditsPerRecord = new HashSet<>();
    DocumentWriter writer = new DocumentWriter(MIXING, Limits.DEFAULT);
    try (Auditor auditor = auditor(Limits.DEFAULT, 0.5);
        Augmenter augmenter = Augmenter.of(MIXING)) {
      for (int epoch = 0; epoch < 10; epoch++) {
        double before = audits("pass");
        for (int position = 0; position < RECORD.size(); position++) {
          Outcome.Augmented made = (Outcome.Augmented) augmenter.replay(RECORD, position, 7, epoch);
          assertThat(audit(auditor, epoch, position, made, writer.write(made, epoch))).isEmpty();
        }
        auditsPerRecord.add(audits("pass") - before);
      }
    }
    assertThat(auditsPerRecord).containsExactlyInAnyOrder(0.0, 3.0);
  }

  @Test
  void otherBytesAreNoReport() throws IOException {
    assertThat(FailureReport.read(document)).isEmpty();
    assertThat(FailureReport.read("{\"id\": \"a\"}".getBytes(StandardCharsets.UTF_8))).isEmpty();
  }

  /** Bytes of all ones are NaNs. */
  private FailureReport reportOnDamage(Limits limits) throws IOException {
    Arrays.fill(document, document.length / 2, document.length / 2 + 2000, (byte) 0xFF);
    try (Auditor auditor = auditor(limits, 1)) {
      byte[] json = audit(auditor, document).orElseThrow();
      assertThat(json.length).isLessThanOrEqualTo(limits.recordBytes());
      return FailureReport.read(json).orElseThrow();
    }
  }

  private static List<Integer> chosen(long epoch) {
    return IntStream.range(0, 200_000)
        .filter(
            i ->
                Auditor.chosen(
                    Sample.of("n" + i, RECORD.get(0).picture()), epoch, Auditor.DEFAULT_RATE))
        .boxed()
        .toList();
  }

  private static Outcome.Augmented make() {
    try (Augmenter augmenter = Augmenter.of(MIXING)) {
      return (Outcome.Augmented) augmenter.replay(RECORD, 1, 7, 4);
    }
  }

  private Auditor auditor(Limits limits, double rate) {
    return new Auditor(label, MIXING, "fused", limits, rate);
  }

  private Optional<byte[]> audit(Auditor auditor, byte[] emitted) {
    return audit(auditor, 4, 1, outcome, emitted);
  }

  /** Counts as the job does, and gives the report if there is one. */
  private Optional<byte[]> audit(
      Auditor auditor, long epoch, int index, Outcome.Augmented made, byte[] emitted) {
    Optional<AuditResult> result =
        auditor.audit(new Request(RECORD, 7, epoch), index, made, emitted);
    metrics.offered();
    result.ifPresent(metrics::audited);
    return result.map(AuditResult::report);
  }

  private double audits(String result) {
    return audits(label, result);
  }

  static double audits(String label, String result) {
    return Metrics.REGISTRY.getSampleValue(
        "augstream_audits_total",
        new String[] {"pipeline", "engine", "result"},
        new String[] {label, "fused", result});
  }

  private double gauge(String name) {
    return Metrics.REGISTRY.getSampleValue(
        name, new String[] {"pipeline", "engine"}, new String[] {label, "fused"});
  }
}
