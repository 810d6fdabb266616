package io.augstream.jobs.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.augstream.jobs.TestKafka;
import io.augstream.jobs.config.JobSettings;
import io.augstream.jobs.config.StartPosition;
import io.augstream.jobs.state.StateFolder;
import io.augstream.kafka.Message;
import io.augstream.kafka.Topic;
import io.augstream.kafka.flink.Delivery;
import io.augstream.kafka.flink.KafkaConnectors;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** How jobs end and resume, with a job that only copies its records. */
@Timeout(120)
@Tag("slow")
class LocalJobIT {
  @RegisterExtension static final TestKafka KAFKA = new TestKafka();

  private static final AtomicInteger READ = new AtomicInteger();
  private static final CountDownLatch DELETED = new CountDownLatch(1);

  @TempDir Path folder;

  @Test
  void resumesWhereTheLastRunEndedWhetherKilledOrFinished() throws IOException {
    Topic from = KAFKA.newTopic(3);
    Topic to = KAFKA.newTopic(1);
    Path path = folder.resolve("state with a space, and 100%");

    send(from, 0, 10);
    try (var state = StateFolder.open(path, Map.of());
        var killed = start(from, to, 1, false, state, Delivery.EXACTLY_ONCE)) {
      while (KAFKA.keys(to.name()).size() < 10) {
        assertThat(killed).isNotNull();
      }
    }
    try (var state = StateFolder.open(path, Map.of())) {
      assertThat(state.wasAbandonedFor(Duration.ZERO)).isTrue();
      assertThat(state.wasAbandonedFor(Duration.ofHours(1))).isFalse();
    }
    for (int run = 1; run <= 2; run++) {
      send(from, 10 * run, 10 * run + 10);
      try (var state = StateFolder.open(path, Map.of());
          var job = start(from, to, run, true, state, Delivery.EXACTLY_ONCE)) {
        assertThat(job.await(() -> false)).isTrue();
      }
      try (var state = StateFolder.open(path, Map.of())) {
        assertThat(state.wasAbandonedFor(Duration.ZERO)).isFalse();
      }
      assertThat(KAFKA.keys(to.name())).containsExactlyInAnyOrderElementsOf(keys(0, 10 * run + 10));
    }

    // Transaction markers follow the last record of this input.
    Topic further = KAFKA.newTopic(1);
    var settings = new JobSettings("copy-" + further.name(), to, 2, true);
    try (var job = copy(settings, null, further, Delivery.AT_LEAST_ONCE)) {
      assertThat(job.await(() -> false)).isTrue();
    }
    assertThat(KAFKA.keys(further.name())).containsExactlyInAnyOrderElementsOf(keys(0, 30));
    assertThat(settings.status().get().expired.sum()).isZero();
  }

  @Test
  void failureThatRestartsCannotMendEndsInOneLine() throws IOException {
    Topic from = KAFKA.newTopic(1);
    send(from, 0, 1);
    MapFunction<Message, Message> broken =
        message -> {
          throw new IllegalStateException("no such card\nand more");
        };
    var settings = new JobSettings("broken", from, 1, true);

    try (var job = LocalJob.start(KAFKA.topics(), settings, null, records -> records.map(broken))) {
      assertThatThrownBy(() -> job.await(() -> false)).hasMessage("the job failed: no such card");
    }
  }

  /** Flink passes what is over 1 MiB through its blob server, whose port is closed. */
  @Test
  void largeOperatorReachesItsWorker() throws IOException {
    Topic from = KAFKA.newTopic(1);
    send(from, 0, 1);
    byte[] large = new byte[2 << 20];
    MapFunction<Message, Message> holder = message -> message.answer("t", "key", large);
    var settings = new JobSettings("large", from, 1, true);

    try (var job = LocalJob.start(KAFKA.topics(), settings, null, records -> records.map(holder))) {
      assertThat(job.await(() -> false)).isTrue();
    }
  }

  /** More pairs of reader and worker than Flink's own local network has buffers for. */
  @Test
  void dealsAFewPartitionsOutToManyWorkers() throws IOException {
    Topic from = KAFKA.newTopic(24);
    send(from, 0, 48);
    var settings = new JobSettings("dealt", from, 96, true);

    try (var job = LocalJob.start(KAFKA.topics(), settings, null, records -> {})) {
      assertThat(job.await(() -> false)).isTrue();
    }
  }

  /** Fails if a new Kafka connector renames the field through which we close its admin client. */
  @Test
  void exactlyOnceLeavesNoAdminClientOpen() throws Exception {
    Topic from = KAFKA.newTopic(1);
    Topic to = KAFKA.newTopic(1);
    send(from, 0, 2);
    Set<Thread> before = Thread.getAllStackTraces().keySet();

    try (var job = start(from, to, 1, true, null, Delivery.EXACTLY_ONCE)) {
      assertThat(job.await(() -> false)).isTrue();
    }

    assertThat(Thread.getAllStackTraces().keySet())
        .filteredOn(thread -> !before.contains(thread))
        .noneMatch(thread -> thread.getName().startsWith("kafka-admin-client-thread"));
  }

  @Test
  void liveJobLeavesTheBacklogAndSkipsWhatIsStale() throws IOException {
    Topic from = KAFKA.newTopic(2);
    Topic to = KAFKA.newTopic(1);
    send(from, 0, 4);
    var settings =
        new JobSettings(to.name(), from, 1, false)
            .taking(StartPosition.LATEST, Duration.ofHours(1));
    long old = System.currentTimeMillis() - Duration.ofHours(2).toMillis();
    var stale = new Message(from.name(), 0, -1, old, null, null, new String[0], new byte[0][]);

    try (var job = copy(settings, null, to, Delivery.AT_LEAST_ONCE)) {
      KAFKA.send(from, List.of(stale, stale, stale));
      send(from, 4, 8);
      while (KAFKA.keys(to.name()).size() < 4) {
        assertThat(job).isNotNull();
      }
      assertThat(job.await(() -> true)).isFalse();
    }

    assertThat(KAFKA.keys(to.name())).containsExactlyInAnyOrderElementsOf(keys(4, 8));
    assertThat(settings.status().get().skipped.sum()).isEqualTo(3);
  }

  @Test
  void recordsThatAreDeletedAheadOfARunningJobAreCounted() throws Exception {
    Topic from = KAFKA.newTopic(1);
    // Each is larger than a fetch, so the job reads few of them ahead.
    KAFKA.send(from, Collections.nCopies(12, Message.of(from.name(), "", new byte[5 << 20])));
    MapFunction<Message, Message> held =
        message -> {
          READ.incrementAndGet();
          DELETED.await();
          return message;
        };
    var settings = new JobSettings(from.name(), from, 1, true);

    try (var job = LocalJob.start(KAFKA.topics(), settings, null, records -> records.map(held))) {
      while (READ.get() == 0) {
        Thread.sleep(20);
      }
      KAFKA.topics().deleteBefore(Map.of(new TopicPartition(from.name(), 0), 11L));
      DELETED.countDown();
      assertThat(job.await(() -> false)).isTrue();
    }

    assertThat(settings.status().get().expired.sum()).isPositive().isEqualTo(12 - READ.get());
  }

  private static LocalJob start(
      Topic from, Topic to, int parallelism, boolean untilEnd, StateFolder state, Delivery delivery)
      throws IOException {
    return copy(
        new JobSettings("copy-" + to.name(), from, parallelism, untilEnd), state, to, delivery);
  }

  private static LocalJob copy(JobSettings settings, StateFolder state, Topic to, Delivery delivery)
      throws IOException {
    var sink = KafkaConnectors.sink(KAFKA.topics().cluster(), List.of(to), delivery, to.name());
    return LocalJob.start(
        KAFKA.topics(),
        settings,
        state,
        records ->
            records
                .map(
                    message ->
                        message.answer(to.name(), message.keyText().orElseThrow(), message.value()))
                .sinkTo(sink)
                .uid("sink"));
  }

  private static void send(Topic topic, int first, int end) throws IOException {
    KAFKA.send(
        topic,
        keys(first, end).stream().map(key -> Message.of(topic.name(), key, new byte[1])).toList());
  }

  private static List<String> keys(int first, int end) {
    return IntStream.range(first, end).mapToObj(Integer::toString).toList();
  }
}
