package io.augstream.drills.traffic;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.augstream.drills.rig.Broker;
import io.augstream.kafka.Topic;
import io.augstream.kafka.protocol.HeaderNames;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** Sends records to an input topic, and remembers each by a number that its answers carry back. */
public final class RecordSender implements AutoCloseable {
  static final String NUMBER = "drill-record";

  private final Topic topic;
  private final KafkaProducer<byte[], byte[]> producer;
  private final List<TestRecord> sent = Collections.synchronizedList(new ArrayList<>());
  private final AtomicLong samples = new AtomicLong();
  private final AtomicLong bytes = new AtomicLong();
  private @Nullable ScheduledExecutorService timer;

  public RecordSender(String kafka, Topic topic) {
    this.topic = topic;
    int forEver = (int) Duration.ofHours(1).toMillis();
    Map<String, Object> settings =
        Map.ofEntries(
            Map.entry("bootstrap.servers", kafka),
            Map.entry("client.id", Broker.DRILL_CLIENT),
            Map.entry("linger.ms", 0),
            Map.entry("send.buffer.bytes", -1),
            Map.entry("max.request.size", topic.maxMessageBytes()),
            Map.entry("buffer.memory", 2L * topic.maxMessageBytes()),
            Map.entry("max.block.ms", forEver),
            Map.entry("delivery.timeout.ms", forEver));
    producer = new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
  }

  /** Sends this many records at once, going round the list. */
  public void send(List<TestRecord> inputs, int count) {
    for (int i = 0; i < count; i++) {
      send(inputs.get(records() % inputs.size()), System.currentTimeMillis());
    }
  }

  /** A record that does not arrive shows as missing answers. */
  public synchronized void send(TestRecord input, long timestamp) {
    int number = records();
    sent.add(input);
    samples.addAndGet(input.answers().size());
    bytes.addAndGet(input.value() == null ? 0 : input.value().length);
    var record =
        new ProducerRecord<>(
            topic.name(),
            number % topic.partitions(),
            timestamp,
            TestRecord.KEY.getBytes(UTF_8),
            input.value());
    record.headers().add(HeaderNames.EPOCH, input.epoch().getBytes(UTF_8));
    record.headers().add(NUMBER, Integer.toString(number).getBytes(UTF_8));
    var unused = producer.send(record);
  }

  /**
   * Goes round the list at a steady pace, until {@link #stop}. A record is stamped with the time
   * when it was due, so a sender that is held up can't hide latency.
   *
   * @param wanted is asked before each record, and may have it left out
   */
  public void flow(List<TestRecord> inputs, double recordsPerSecond, BooleanSupplier wanted) {
    long start = System.currentTimeMillis();
    var turns = new AtomicInteger();
    Runnable next =
        () -> {
          int turn = turns.getAndIncrement();
          if (wanted.getAsBoolean()) {
            send(inputs.get(turn % inputs.size()), start + (long) (1e3 * turn / recordsPerSecond));
          }
        };
    timer = Executors.newSingleThreadScheduledExecutor();
    var unused =
        timer.scheduleAtFixedRate(next, 0, (long) (1e9 / recordsPerSecond), TimeUnit.NANOSECONDS);
  }

  /** Returns once the broker has all that was sent. */
  public void stop() throws InterruptedException {
    if (timer != null) {
      timer.shutdown();
      var unused = timer.awaitTermination(1, TimeUnit.HOURS);
    }
    producer.flush();
  }

  public int records() {
    return sent.size();
  }

  /** How many answers are owed in all. */
  public long samples() {
    return samples.get();
  }

  public long bytes() {
    return bytes.get();
  }

  TestRecord sent(int number) {
    return sent.get(number);
  }

  @Override
  public void close() {
    if (timer != null) {
      timer.shutdownNow();
    }
    producer.close(Duration.ZERO);
  }
}
