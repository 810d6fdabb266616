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
public final class Feed implements AutoCloseable {
  static final String NUMBER = "drill-record";

  private final Topic topic;
  private final KafkaProducer<byte[], byte[]> producer;
  private final List<Parcel> sent = Collections.synchronizedList(new ArrayList<>());
  private final AtomicLong samples = new AtomicLong();
  private final AtomicLong bytes = new AtomicLong();
  private @Nullable ScheduledExecutorService timer;

  public Feed(String kafka, Topic topic) {
    this.topic = topic;
    int forEver = (int) Duration.ofHours(1).toMillis();
    Map<String, Object> settings =
        Map.of(
            "bootstrap.servers",
            kafka,
            "client.id",
            Broker.DRILL_CLIENT,
            "linger.ms",
            0,
            "send.buffer.bytes",
            -1,
            "max.request.size",
            topic.maxMessageBytes(),
            "buffer.memory",
            2L * topic.maxMessageBytes(),
            "max.block.ms",
            forEver,
            "delivery.timeout.ms",
            forEver);
    producer = new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
  }

  /** Sends this many records at once, going round the list. */
  public void send(List<Parcel> parcels, int count) {
    for (int i = 0; i < count; i++) {
      send(parcels.get(records() % parcels.size()), System.currentTimeMillis());
    }
  }

  /** A record that does not arrive shows as missing answers. */
  public synchronized void send(Parcel parcel, long timestamp) {
    int number = records();
    sent.add(parcel);
    samples.addAndGet(parcel.answers().size());
    bytes.addAndGet(parcel.value() == null ? 0 : parcel.value().length);
    var record =
        new ProducerRecord<>(
            topic.name(),
            number % topic.partitions(),
            timestamp,
            Parcel.KEY.getBytes(UTF_8),
            parcel.value());
    record.headers().add(HeaderNames.EPOCH, parcel.epoch().getBytes(UTF_8));
    record.headers().add(NUMBER, Integer.toString(number).getBytes(UTF_8));
    var unused = producer.send(record);
  }

  /**
   * Goes round the list at a steady pace, until {@link #stop}. A record is stamped with the time
   * when it was due, so a sender that is held up can't hide latency.
   *
   * @param wanted is asked before each record, and may have it left out
   */
  public void flow(List<Parcel> parcels, double recordsPerSecond, BooleanSupplier wanted) {
    long start = System.currentTimeMillis();
    var turns = new AtomicInteger();
    Runnable next =
        () -> {
          int turn = turns.getAndIncrement();
          if (wanted.getAsBoolean()) {
            send(
                parcels.get(turn % parcels.size()), start + (long) (1e3 * turn / recordsPerSecond));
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

  Parcel sent(int number) {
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
