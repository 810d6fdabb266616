package io.augstream.jobs.audit;

import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.agreement.Check;
import io.augstream.benchmarks.input.Scenes;
import io.augstream.image.Size;
import io.augstream.jobs.TestKafka;
import io.augstream.jobs.augment.AugmentJob;
import io.augstream.jobs.augment.NamedPipeline;
import io.augstream.jobs.config.GpuAssignment;
import io.augstream.jobs.config.JobSettings;
import io.augstream.jobs.local.LocalJob;
import io.augstream.jobs.worker.WorkerSettings;
import io.augstream.kafka.Message;
import io.augstream.kafka.Topic;
import io.augstream.kafka.flink.Delivery;
import io.augstream.kafka.protocol.OutputTopics;
import io.augstream.pipeline.Pipelines;
import io.augstream.sample.Limits;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

@Timeout(120)
@Tag("slow")
class AuditIT {
  @RegisterExtension static final TestKafka KAFKA = new TestKafka();

  @Test
  void failuresReachTheAuditTopicAndEverySampleIsStillDelivered() throws IOException {
    Topic from = KAFKA.newTopic(1);
    String to = TestKafka.freshName();
    KAFKA.send(
        from,
        List.of(image(from, "a", "sound"), image(from, "b", "faulty"), image(from, "c", "sound")));
    Limits limits = Limits.DEFAULT;
    AugmentJob job =
        new AugmentJob(
            List.of(pipeline("sound", "random_vertical_flip"), pipeline("faulty", "unseeded")),
            new WorkerSettings("fused", Limits.DEFAULT, Auditor.DEFAULT_RATE),
            OutputTopics.ensure(KAFKA.topics(), to, limits, notice -> {}),
            Delivery.AT_LEAST_ONCE,
            GpuAssignment.FIRST);
    try (LocalJob running =
        job.start(KAFKA.topics(), new JobSettings("audited", from, 1, true), null)) {
      assertThat(running.await(() -> false)).isTrue();
    }

    assertThat(KAFKA.keys(to)).containsExactlyInAnyOrder("a", "b", "c");
    assertThat(KAFKA.keys(Topic.auditOf(to))).containsExactly("b");
    // The topic's retention must count from the report, however old the input is.
    assertThat(KAFKA.read(Topic.auditOf(to)).get(0).timestamp())
        .isGreaterThan(KAFKA.read(from.name()).get(1).timestamp());
    FailureReport report =
        FailureReport.read(KAFKA.read(Topic.auditOf(to)).get(0).value()).orElseThrow();
    assertThat(report.document())
        .isEqualTo(
            KAFKA.read(to).stream()
                .filter(out -> out.keyText().orElseThrow().equals("b"))
                .findAny()
                .orElseThrow()
                .value());
    assertThat(Replay.of(report, limits).afresh().failedChecks()).containsExactly(Check.DRAWS);
    assertThat(AuditorTest.audits("sound", "pass")).isEqualTo(2);
    assertThat(AuditorTest.audits("faulty", "fail")).isEqualTo(1);
  }

  private static NamedPipeline pipeline(String name, String step) {
    return NamedPipeline.of(
        name, Pipelines.parse(name, "steps: [random_resized_crop: {size: 32}, " + step + "]"));
  }

  private static Message image(Topic topic, String id, String pipeline) {
    return Message.of(topic.name(), id, Scenes.jpeg(0, new Size(96, 64)))
        .withHeader("pipeline", pipeline);
  }
}
