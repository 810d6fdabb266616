package io.augstream.jobs.ab;

import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.batch.BatchWriter;
import io.augstream.benchmarks.input.Scenes;
import io.augstream.image.EncodedImage;
import io.augstream.image.Size;
import io.augstream.jobs.TestKafka;
import io.augstream.jobs.config.GpuAssignment;
import io.augstream.jobs.config.JobSettings;
import io.augstream.jobs.local.LocalJob;
import io.augstream.jobs.metrics.Metrics;
import io.augstream.kafka.Message;
import io.augstream.kafka.Topic;
import io.augstream.pipeline.Pipeline;
import io.augstream.pipeline.Pipelines;
import io.augstream.sample.Limits;
import io.augstream.sample.Sample;
import java.io.IOException;
import java.time.Duration;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

@Timeout(120)
@Tag("slow")
class AbJobIT {
  @RegisterExtension static final TestKafka KAFKA = new TestKafka();

  private static final String STEPS =
      "steps: [{random_resized_crop: {size: 32}}, {random_rotation: {degrees: 20}}";

  @Test
  void pairsTwoEnginesOnEverySampleAndSkipsBadRecords() throws IOException {
    Pipeline pipeline = Pipelines.parse("ab-engines", STEPS + "]");
    AbSummary summary = run(ArmSpec.of(pipeline, "native"), ArmSpec.of(pipeline, "fused"));

    assertThat(summary.gated()).isTrue();
    assertThat(summary.gate().compared()).isEqualTo(24);
    assertThat(summary.gate().failures()).isEmpty();
    assertThat(summary.skipped()).isEqualTo(1);
    assertThat(summary.ratios()).hasSize(12);
    assertThat(summary.ratio().ratio()).isBetween(summary.ratio().low(), summary.ratio().high());
    for (String[] arm :
        new String[][] {{"ab-engines", "native", "a"}, {"ab-engines", "fused", "b"}}) {
      String[] labels = {"pipeline", "engine", "arm"};
      assertThat(Metrics.REGISTRY.getSampleValue("augstream_ab_images_total", labels, arm))
          .isEqualTo(24);
    }
  }

  @Test
  void twoPipelinesGetARatioAndADistanceButNoGate() throws IOException {
    AbSummary summary =
        run(
            ArmSpec.of(Pipelines.parse("plain", STEPS + "]"), "native"),
            ArmSpec.of(
                Pipelines.parse("inverted", STEPS + ", {random_invert: {p: 1}}]"), "native"));

    assertThat(summary.gated()).isFalse();
    assertThat(summary.gate().worst().meanLevels()).isGreaterThan(50);
    assertThat(summary.ratio()).isNotNull();
  }

  private static AbSummary run(ArmSpec a, ArmSpec b) throws IOException {
    Topic from = KAFKA.newTopic(2);
    byte[] batch =
        BatchWriter.write(
            IntStream.range(0, 6)
                .mapToObj(
                    i -> Sample.of("s" + i, EncodedImage.of(Scenes.jpeg(i, new Size(96, 64)))))
                .toList());
    KAFKA.send(
        from,
        Stream.of(batch, batch, new byte[9], batch, batch)
            .map(value -> Message.of(from.name(), null, value))
            .toList());
    AbJob comparison = new AbJob(a, b, Limits.DEFAULT, Duration.ZERO, GpuAssignment.FIRST);
    try (LocalJob job =
        LocalJob.start(
            KAFKA.topics(), new JobSettings("ab", from, 2, true), null, comparison::attach)) {
      assertThat(job.await(() -> false)).isTrue();
      return comparison.summary();
    }
  }
}
