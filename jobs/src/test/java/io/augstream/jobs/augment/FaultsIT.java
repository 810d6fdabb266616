package io.augstream.jobs.augment;

import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.benchmarks.input.Scenes;
import io.augstream.image.Size;
import io.augstream.jobs.TestKafka;
import io.augstream.jobs.config.FlinkSettings;
import io.augstream.jobs.config.JobSettings;
import io.augstream.jobs.input.JobInput;
import io.augstream.jobs.local.LocalJob;
import io.augstream.kafka.Message;
import io.augstream.kafka.Topic;
import io.augstream.kafka.admin.Topics;
import io.augstream.kafka.client.Backlog;
import io.augstream.kafka.config.ClientSettings;
import io.augstream.kafka.flink.Delivery;
import io.augstream.kafka.protocol.DuplicateFilter;
import io.augstream.pipeline.Pipelines;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.runtime.testutils.MiniClusterResourceConfiguration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.test.util.MiniClusterWithClientResource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The delivery guarantees, shown by breaking things in mid-run. */
@Timeout(120)
@Tag("slow")
class FaultsIT {
  @RegisterExtension static final TestKafka KAFKA = new TestKafka();

  private static final int RECORDS = 24;
  private static final List<String> IDS =
      IntStream.range(0, RECORDS).mapToObj(i -> "image-" + i).toList();
  private static final byte[] JPEG = Scenes.jpeg(2, new Size(64, 48));
  private static final List<NamedPipeline> PIPELINES =
      List.of(
          NamedPipeline.of(
              "crop", Pipelines.parse("crop", "steps: [random_resized_crop: {size: 16}]")));

  private static final AtomicBoolean FAILED = new AtomicBoolean();
  private static final Set<Integer> WORKERS = ConcurrentHashMap.newKeySet();

  private final String to = TestKafka.freshName();

  @BeforeEach
  void forget() {
    FAILED.set(false);
    WORKERS.clear();
  }

  @Test
  void workerThatFailsLosesNothing() throws IOException {
    Topic from = filled(Topics.INPUT_PARTITIONS);
    AugmentJob job = TestJobs.job(KAFKA, to, PIPELINES, Delivery.AT_LEAST_ONCE);
    var settings = new JobSettings(to, from, 2, true);

    try (var flink =
        LocalJob.start(
            KAFKA.topics(),
            settings,
            null,
            records ->
                job.attach(records.map(new FailsOnce()), KAFKA.topics().cluster(), settings))) {
      assertThat(flink.await(() -> false)).isTrue();
    }

    assertThat(FAILED).isTrue();
    assertThat(WORKERS).hasSize(2);
    var duplicates = new DuplicateFilter();
    assertThat(KAFKA.read(to).stream().filter(output -> !duplicates.isRepeat(output)))
        .extracting(output -> output.keyText().orElseThrow())
        .containsExactlyInAnyOrderElementsOf(IDS);
  }

  /** On two task managers and one partition, so that records cross Flink's network too. */
  @Test
  void underExactlyOnceItRepeatsNothingEither(@TempDir Path scratch) throws Exception {
    Topic from = filled(1);
    ClientSettings cluster = KAFKA.topics().cluster();
    var settings = new JobSettings(to, from, 2, true);
    var backlog = new Backlog(KAFKA.topics(), from);
    var flink =
        new MiniClusterWithClientResource(
            new MiniClusterResourceConfiguration.Builder()
                .setConfiguration(FlinkSettings.cluster(scratch))
                .setNumberTaskManagers(2)
                .build());
    flink.before();
    try {
      var environment = StreamExecutionEnvironment.getExecutionEnvironment(FlinkSettings.job(2));
      TestJobs.job(KAFKA, to, PIPELINES, Delivery.EXACTLY_ONCE)
          .attach(
              JobInput.read(environment, cluster, settings).map(new FailsOnce()),
              cluster,
              settings);
      var client = environment.executeAsync();
      while (backlog.remaining(settings.status().get().checkpointed().orElse(Map.of())) > 0) {
        Thread.sleep(100);
      }
      client.stopWithSavepoint(false, scratch.toString(), SavepointFormatType.CANONICAL).get();
    } finally {
      flink.after();
    }

    assertThat(FAILED).isTrue();
    assertThat(WORKERS).hasSize(2);
    assertThat(KAFKA.keys(to)).containsExactlyInAnyOrderElementsOf(IDS);
  }

  @Test
  void brokerThatRestartsLosesNothing() throws Exception {
    Topic from = filled(2);
    AugmentJob job = TestJobs.job(KAFKA, to, PIPELINES, Delivery.AT_LEAST_ONCE);
    var settings = new JobSettings(to, from, 1, true);

    MapFunction<Message, Message> slowly =
        message -> {
          Thread.sleep(150);
          return message;
        };

    try (var flink =
        LocalJob.start(
            KAFKA.topics(),
            settings,
            null,
            records -> job.attach(records.map(slowly), KAFKA.topics().cluster(), settings))) {
      while (settings.status().get().delivered.sum() == 0) {
        Thread.sleep(10);
      }
      KAFKA.restart();
      assertThat(flink.await(() -> false)).isTrue();
    }

    assertThat(KAFKA.keys(to)).hasSameElementsAs(IDS);
  }

  private static Topic filled(int partitions) throws IOException {
    Topic topic = KAFKA.newTopic(partitions);
    KAFKA.send(topic, IDS.stream().map(id -> Message.of(topic.name(), id, JPEG)).toList());
    return topic;
  }

  /** Fails at its tenth record, when the outputs of those before it are with the broker. */
  private static final class FailsOnce extends RichMapFunction<Message, Message> {
    private int seen;

    @Override
    public Message map(Message message) throws InterruptedException {
      WORKERS.add(getRuntimeContext().getTaskInfo().getIndexOfThisSubtask());
      Thread.sleep(FAILED.get() ? 0 : 200);
      if (++seen == 10 && FAILED.compareAndSet(false, true)) {
        throw new IllegalStateException("forced");
      }
      return message;
    }
  }
}
