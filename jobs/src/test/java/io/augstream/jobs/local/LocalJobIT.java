package io.augstream.jobs.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.augstream.jobs.TestKafka;
import io.augstream.kafka.Connectors;
import io.augstream.kafka.Delivery;
import io.augstream.kafka.Message;
import io.augstream.kafka.Topic;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.flink.api.common.functions.MapFunction;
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
    for (int run = 1; run <= 2; run++) {
      send(from, 10 * run, 10 * run + 10);
      try (var state = StateFolder.open(path, Map.of());
          var job = start(from, to, run, true, state, Delivery.EXACTLY_ONCE)) {
        assertThat(job.await(() -> false)).isTrue();
      }
      assertThat(KAFKA.keys(to.name())).containsExactlyInAnyOrderElementsOf(keys(0, 10 * run + 10));
    }

    // Transaction markers follow the last record of this input.
    Topic further = KAFKA.newTopic(1);
    try (var job = start(to, further, 2, true, null, Delivery.AT_LEAST_ONCE)) {
      assertThat(job.await(() -> false)).isTrue();
    }
    assertThat(KAFKA.keys(further.name())).containsExactlyInAnyOrderElementsOf(keys(0, 30));
  }

  @Test
  void failureThatRestartsCannotMendEndsInOneLine() throws IOException {
    Topic from = KAFKA.newTopic(1);
    send(from, 0, 1);
    MapFunction<Message, Message> broken =
        message -> {
          throw new IllegalStateException("no such card\nand more");
        };
    var settings = new JobSettings("broken", from, 1, true, null);

    try (var job = LocalJob.start(KAFKA.topics(), settings, records -> records.map(broken))) {
      assertThatThrownBy(() -> job.await(() -> false)).hasMessage("the job failed: no such card");
    }
  }

  private static LocalJob start(
      Topic from, Topic to, int parallelism, boolean untilEnd, StateFolder state, Delivery delivery)
      throws IOException {
    var sink = Connectors.sink(KAFKA.topics().cluster(), List.of(to), delivery, to.name());
    return LocalJob.start(
        KAFKA.topics(),
        new JobSettings("copy-" + to.name(), from, parallelism, untilEnd, state),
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
