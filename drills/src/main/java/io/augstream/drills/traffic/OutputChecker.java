package io.augstream.drills.traffic;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.augstream.kafka.Topic;
import io.augstream.kafka.protocol.HeaderNames;
import java.time.Duration;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** Follows a job's committed outputs and rejections, and sets each against what was sent. */
public final class OutputChecker implements AutoCloseable {
  private final RecordSender sender;
  private final String to;
  private final CompletableFuture<Void> reading;
  private final Map<Integer, BitSet> answered = new HashMap<>();
  private DoubleStream.Builder latencies = DoubleStream.builder();
  private long equal;
  private long rejected;
  private long repeated;
  private long wrong;
  private long bytes;
  private volatile boolean ending;

  public OutputChecker(String kafka, RecordSender sender, String to) {
    this.sender = sender;
    this.to = to;
    reading = CompletableFuture.runAsync(() -> read(kafka), task -> new Thread(task, to).start());
  }

  public synchronized AnswerCounts counts() {
    if (reading.isCompletedExceptionally()) {
      reading.join();
    }
    return new AnswerCounts(sender.samples(), equal, rejected, repeated, wrong);
  }

  public synchronized long bytes() {
    return bytes;
  }

  /**
   * From each record's timestamp until each answer was read, in milliseconds, since the last call.
   */
  public synchronized double[] takeLatencies() {
    double[] taken = latencies.build().toArray();
    latencies = DoubleStream.builder();
    return taken;
  }

  /** Reads on to the topics' ends, where a repeat may still lie. The job must have stopped. */
  public AnswerCounts finish() {
    ending = true;
    reading.join();
    return counts();
  }

  private void read(String kafka) {
    Map<String, Object> settings =
        Map.ofEntries(
            Map.entry("bootstrap.servers", kafka),
            Map.entry("isolation.level", "read_committed"),
            Map.entry("auto.offset.reset", "earliest"),
            Map.entry("receive.buffer.bytes", -1),
            Map.entry("fetch.max.wait.ms", 100),
            Map.entry("default.api.timeout.ms", (int) Duration.ofMinutes(4).toMillis()));
    var raw = new ByteArrayDeserializer();
    try (var consumer = new KafkaConsumer<>(settings, raw, raw)) {
      List<TopicPartition> partitions =
          Stream.of(to, Topic.rejectedOf(to), Topic.auditOf(to))
              .flatMap(topic -> consumer.partitionsFor(topic).stream())
              .map(found -> new TopicPartition(found.topic(), found.partition()))
              .toList();
      consumer.assign(partitions);
      while (!ending) {
        consumer.poll(Duration.ofMillis(100)).forEach(this::enter);
      }
      Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
      while (ends.entrySet().stream()
          .anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
        consumer.poll(Duration.ofMillis(100)).forEach(this::enter);
      }
    }
  }

  private synchronized void enter(ConsumerRecord<byte[], byte[]> output) {
    int number = number(output, RecordSender.NUMBER);
    int position = number(output, HeaderNames.POSITION);
    List<TestRecord.Answer> answers = sender.sent(number).answers();
    if (position >= answers.size() || !isRight(output, answers.get(position))) {
      if (wrong++ == 0) {
        String id = new String(output.key(), UTF_8);
        System.out.printf("  wrong: %s of record %d, on %s%n", id, number, output.topic());
      }
      return;
    }
    BitSet seen = answered.computeIfAbsent(number, unused -> new BitSet());
    if (seen.get(position)) {
      repeated++;
    } else if (output.topic().equals(to)) {
      equal++;
    } else {
      rejected++;
    }
    seen.set(position);
    bytes += output.value().length;
    latencies.add((double) (System.currentTimeMillis() - output.timestamp()));
  }

  /** An audit's failure report is never right. */
  private boolean isRight(ConsumerRecord<byte[], byte[]> output, TestRecord.Answer answer) {
    return new String(output.key(), UTF_8).equals(answer.id())
        && (answer.document() == null
            ? output.topic().equals(Topic.rejectedOf(to))
            : output.topic().equals(to) && Arrays.equals(output.value(), answer.document()));
  }

  private static int number(ConsumerRecord<byte[], byte[]> output, String header) {
    return Integer.parseInt(new String(output.headers().lastHeader(header).value(), UTF_8));
  }

  @Override
  public void close() {
    ending = true;
  }
}
