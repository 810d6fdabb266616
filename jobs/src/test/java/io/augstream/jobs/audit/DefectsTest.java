package io.augstream.jobs.audit;

import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.Augmenter;
import io.augstream.Engines;
import io.augstream.benchmarks.input.Scenes;
import io.augstream.benchmarks.method.AgreementCheck;
import io.augstream.benchmarks.method.AgreementTally;
import io.augstream.engine.Engine;
import io.augstream.image.EncodedImage;
import io.augstream.image.Size;
import io.augstream.pipeline.Pipeline;
import io.augstream.pipeline.Pipelines;
import io.augstream.sample.Limits;
import io.augstream.sample.Outcome;
import io.augstream.sample.Request;
import io.augstream.sample.Sample;
import io.augstream.tensor.DocumentWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The gate and the audit each pass a sound engine, and catch every picture of a defective one. */
class DefectsTest {
  private static final Size SIZE = new Size(96, 96);
  private static final Pipeline HEAVY =
      Pipelines.parse(
          "heavy",
          """
          reorder: pointwise
          steps:
            - random_resized_crop: {size: 96, scale: [0.3, 1.0]}
            - random_rotation: {degrees: 15}
            - color_jitter: {brightness: 0.4, contrast: 0.4, saturation: 0.4, hue: 0.1}
            - random_affine: {degrees: 0, shear: 10}
          output: {layout: hwc}
          """);
  private static final List<Sample> RECORD =
      IntStream.range(0, 6)
          .mapToObj(i -> Sample.of("s" + i, EncodedImage.of(Scenes.jpeg(i, new Size(200, 150)))))
          .toList();

  @Test
  void soundEnginePassesBoth() throws IOException {
    AgreementTally gate = gate(() -> Engines.create("fused"));
    assertThat(gate.failures()).isEmpty();
    assertThat(gate.compared()).as("with reordering on and off").isEqualTo(2L * RECORD.size());
    assertThat(audit(Engines.create("fused"), 0)).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void gateCatches(Defect defect) {
    AgreementTally gate = gate(() -> new DefectiveEngine(defect, SIZE));
    assertThat(gate.passed()).isFalse();
    assertThat(gate.failed()).isEqualTo(2L * (RECORD.size() - 1));
  }

  @ParameterizedTest
  @EnumSource
  void auditCatches(Defect defect) throws IOException {
    String check =
        switch (defect) {
          case SHIFT_ACROSS, SHIFT_DOWN -> "shift";
          case SWAPPED_CHANNELS -> "channels";
          default -> "pixels";
        };
    assertThat(audit(new DefectiveEngine(defect, SIZE), 0))
        .hasSize(RECORD.size() - 1)
        .allSatisfy(report -> assertThat(report.finding().checks()).contains(check));
  }

  @Test
  void auditCatchesDrawsOfAnotherEpoch() throws IOException {
    assertThat(audit(Engines.create("fused"), 1))
        .hasSize(RECORD.size())
        .allSatisfy(report -> assertThat(report.finding().checks()).containsExactly("draws"));
  }

  private static AgreementTally gate(Supplier<Engine> engine) {
    return AgreementCheck.run(
        HEAVY, "fused", engine, Limits.DEFAULT, List.of(new Request(RECORD, 0, 0)));
  }

  /** Audits as epoch 0 what the engine makes of this epoch. */
  private static List<FailureReport> audit(Engine engine, long epoch) throws IOException {
    List<FailureReport> reports = new ArrayList<>();
    try (Augmenter augmenter = new Augmenter(HEAVY, engine, Limits.DEFAULT);
        Auditor auditor = new Auditor("defects", HEAVY, "fused", Limits.DEFAULT, 1)) {
      for (int position = 0; position < RECORD.size(); position++) {
        Outcome.Augmented outcome =
            (Outcome.Augmented) augmenter.replay(RECORD, position, 0, epoch);
        byte[] document = new DocumentWriter(HEAVY, Limits.DEFAULT).write(outcome, 0);
        for (byte[] json :
            auditor
                .audit(new Request(RECORD, 0, 0), position, outcome, document)
                .map(AuditResult::report)
                .stream()
                .toList()) {
          reports.add(FailureReport.read(json).orElseThrow());
        }
      }
    }
    return reports;
  }
}
