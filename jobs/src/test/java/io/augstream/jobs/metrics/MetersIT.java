package io.augstream.jobs.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.jobs.TestKafka;
import io.augstream.jobs.config.JobSettings;
import io.augstream.jobs.local.LocalJob;
import io.augstream.kafka.Message;
import io.augstream.kafka.Topic;
import io.augstream.kafka.admin.Topics;
import io.augstream.kafka.broker.EmbeddedBroker;
import io.augstream.kafka.client.TopicWriter;
import io.augstream.kafka.config.ClientSettings;
import io.augstream.kafka.flink.Delivery;
import io.augstream.kafka.flink.KafkaConnectors;
import io.augstream.sample.Limits;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.DoublePredicate;
import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The job's metrics while things go wrong. */
@Timeout(180)
@Tag("slow")
class MetersIT {
  private static final String LAG = "augstream_lag_records";
  private static final String BACKPRESSURE = "augstream_backpressure_seconds_total";
  private static final String RECORDS = "augstream_records_total";

  private static final Semaphore TURNSTILE = new Semaphore(0);
  private static final AtomicBoolean FAIL = new AtomicBoolean();

  private final String group = TestKafka.freshName();
  private EmbeddedBroker broker;
  private Topics topics;
  private Topic from;

  @BeforeEach
  void startBroker(@TempDir Path data) throws IOException {
    TURNSTILE.drainPermits();
    FAIL.set(false);
    broker = EmbeddedBroker.start(0, data);
    topics = Topics.connect(broker.cluster());
    from = topics.ensure("in", 2, Limits.DEFAULT, notice -> {});
  }

  @AfterEach
  void stopBroker() {
    topics.close();
    broker.close();
  }

  @Test
  void followAJobThatStallsThenFailsThenCatchesUp() throws Exception {
    send(5);
    try (var unused =
        LocalJob.start(
            topics,
            settings(),
            null,
            records ->
                OutputMeter.attach(records, group)
                    .map(MetersIT::admit)
                    .sinkTo(new DiscardingSink<>()))) {
      await(LAG, lag -> lag == 5);
      send(7);
      await(LAG, lag -> lag == 12);
      await(BACKPRESSURE, seconds -> seconds > 1);
      assertThat(value(BACKPRESSURE)).isLessThanOrEqualTo(value("augstream_busy_seconds_total"));
      assertThat(value(RECORDS)).isZero();
      assertThat(value("augstream_restarts")).isZero();

      FAIL.set(true);
      TURNSTILE.release(100);
      await("augstream_restarts", restarts -> restarts == 1);
      // Its marker takes an offset that no checkpoint will ever pass.
      sendInATransaction();
      await(RECORDS, records -> records == 13);
      double before = value(BACKPRESSURE);
      long start = System.nanoTime();
      await(LAG, lag -> lag == 0);
      assertThat(value(BACKPRESSURE) - before)
          .isLessThanOrEqualTo((System.nanoTime() - start) / 2e9);
    }
    await(LAG, Double::isNaN);
    await(BACKPRESSURE, Double::isNaN);
  }

  /** The producer takes the record at once, and it is the next checkpoint that waits. */
  @Test
  void showAWaitForALostBrokerAndWithdrawTheLag() throws Exception {
    Topic to = topics.ensure("out", 1, Limits.DEFAULT, notice -> {});
    var lingering = new ClientSettings(topics.cluster().bootstrap(), Map.of("linger.ms", "600000"));
    var sink = KafkaConnectors.sink(lingering, List.of(to), Delivery.AT_LEAST_ONCE, group);
    FlatMapFunction<Message, Message> answerThenWait =
        (message, out) -> {
          out.collect(message.answer("out", "key", new byte[1]));
          TURNSTILE.acquire();
        };
    send(1);
    try (var unused =
        LocalJob.start(
            topics,
            settings(),
            null,
            records ->
                OutputMeter.attach(records.flatMap(answerThenWait, records.getType()), group)
                    .sinkTo(sink))) {
      await("augstream_input_up", up -> up == 1);
      while (!TURNSTILE.hasQueuedThreads()) {
        Thread.sleep(50);
      }
      broker.close();
      TURNSTILE.release();
      await(RECORDS, records -> records == 1);
      double before = value(BACKPRESSURE);
      await(BACKPRESSURE, seconds -> seconds > before + 3);
      await("augstream_input_up", up -> up == 0);
      await(LAG, Double::isNaN);
    }
  }

  private static Message admit(Message message) throws InterruptedException {
    TURNSTILE.acquire();
    if (FAIL.getAndSet(false)) {
      throw new IllegalStateException("forced");
    }
    return message;
  }

  private JobSettings settings() {
    return new JobSettings(group, from, 1, false);
  }

  private void send(int records) throws IOException {
    try (var writer = new TopicWriter(topics, from)) {
      for (int i = 0; i < records; i++) {
        writer.send(Message.of(from.name(), "key" + i, new byte[1]));
      }
      writer.flush();
    }
  }

  private void sendInATransaction() throws Exception {
    Map<String, Object> settings =
        Map.of("bootstrap.servers", topics.cluster().bootstrap(), "transactional.id", group);
    try (var producer =
        new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
      producer.initTransactions();
      producer.beginTransaction();
      producer.send(new ProducerRecord<>(from.name(), "value")).get();
      producer.commitTransaction();
    }
  }

  private void await(String metric, DoublePredicate wanted) throws InterruptedException {
    long deadline = System.nanoTime() + 90_000_000_000L;
    while (!wanted.test(value(metric))) {
      assertThat(deadline - System.nanoTime()).as("%s is %s", metric, value(metric)).isPositive();
      Thread.sleep(50);
    }
  }

  /** NaN if there is no such series. */
  private double value(String metric) {
    return Collections.list(Metrics.REGISTRY.filteredMetricFamilySamples(Set.of(metric))).stream()
        .flatMap(family -> family.samples.stream())
        .filter(series -> series.labelValues.contains(group))
        .mapToDouble(series -> series.value)
        .findFirst()
        .orElse(Double.NaN);
  }
}
