package io.augstream.cli.demo;

import io.augstream.image.Bytes;
import io.augstream.jobs.status.JobStatus;
import io.augstream.kafka.Message;
import io.augstream.kafka.Topic;
import io.augstream.kafka.admin.Topics;
import io.augstream.kafka.client.TopicReader;
import io.augstream.kafka.client.TopicWriter;
import io.augstream.kafka.protocol.HeaderNames;
import io.augstream.tensor.TensorDocument;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleConsumer;
import java.util.stream.DoubleStream;
import org.apache.kafka.common.TopicPartition;

/**
 * Keeps a running job fed with the same records, epoch after epoch, and reads its outputs back from
 * Kafka as a trainer would.
 */
final class DemoLoad implements AutoCloseable {
  private static final int KEPT_OUTPUTS = 24;
  private static final Duration SWEEP_PERIOD = Duration.ofMillis(500);

  /** An input record's value, and how many samples it holds. */
  record EncodedRecord(byte[] value, int samples) {}

  /**
   * What was read back during one stretch of load.
   *
   * @param seconds from the first record's sending to the last output's arrival
   * @param latencies of each image, in milliseconds, sorted
   */
  record Measurement(double seconds, double[] latencies) {
    double imagesPerSecond() {
      return latencies.length / seconds;
    }

    String percentiles() {
      return latencies.length == 0
          ? "not measured"
          : "p50 %s ms, p90 %s ms, p99 %s ms"
              .formatted(percentile(50), percentile(90), percentile(99));
    }

    /** By nearest rank, so that it is a latency that occurred. */
    private long percentile(int percent) {
      return Math.round(latencies[(int) Math.ceil(latencies.length * percent / 100.0) - 1]);
    }
  }

  private static final String SENT = "demo-sent-nanos";

  private final Topics topics;
  private final Topic from;
  private final List<EncodedRecord> records;
  private final BooleanSupplier cancelled;
  private final TopicWriter writer;
  private final TopicReader reader;
  private final JobStatus status;
  final List<TensorDocument> firstOutputs = new ArrayList<>();
  private final Map<TopicPartition, Long> consumed = new HashMap<>();
  private long lastSweep = System.nanoTime();
  private long recordsSent;
  private long samplesSent;
  private long samplesRead;

  DemoLoad(
      Topics topics,
      Topic from,
      Topic to,
      List<EncodedRecord> records,
      JobStatus status,
      BooleanSupplier cancelled)
      throws IOException {
    this.topics = topics;
    this.from = from;
    this.records = records;
    this.status = status;
    this.cancelled = cancelled;
    writer = new TopicWriter(topics, from);
    reader = TopicReader.following(topics, to);
  }

  /**
   * Sends records for this long, at least one, and waits for all their answers.
   *
   * @param inFlight the next record is sent once fewer than this many records' worth are unanswered
   */
  Measurement drive(Duration duration, int inFlight) {
    var latencies = DoubleStream.builder();
    long allowed = (inFlight - 1L) * records.get(0).samples();
    long start = System.nanoTime();
    long first = recordsSent;
    try {
      while (true) {
        boolean sending = recordsSent == first || System.nanoTime() - start < duration.toNanos();
        if (cancelled.getAsBoolean()) {
          throw new CancellationException();
        } else if (sending && unanswered() <= allowed) {
          send();
        } else if (unanswered() > 0) {
          receive(latencies::add);
        } else {
          break;
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new Measurement((System.nanoTime() - start) / 1e9, latencies.build().sorted().toArray());
  }

  private long unanswered() {
    return samplesSent - samplesRead - status.rejected.sum();
  }

  private void send() throws IOException {
    EncodedRecord record = records.get((int) (recordsSent % records.size()));
    writer.send(
        Message.of(from.name(), null, record.value())
            .withHeader(HeaderNames.EPOCH, Long.toString(recordsSent / records.size()))
            .withHeader(SENT, Long.toString(System.nanoTime())));
    recordsSent++;
    samplesSent += record.samples();
  }

  private void receive(DoubleConsumer latencies) throws IOException {
    List<Message> outputs = reader.poll();
    long now = System.nanoTime();
    for (Message output : outputs) {
      samplesRead++;
      latencies.accept((now - number(output, SENT)) / 1e6);
      if (firstOutputs.size() < KEPT_OUTPUTS && number(output, HeaderNames.EPOCH) == 0) {
        firstOutputs.add(TensorDocument.read(Bytes.of(output.valueOrEmpty())));
      }
      consumed.put(new TopicPartition(output.topic(), output.partition()), output.offset());
      consumed.put(
          new TopicPartition(from.name(), (int) number(output, HeaderNames.SOURCE_PARTITION)),
          number(output, HeaderNames.SOURCE_OFFSET));
    }
    if (now - lastSweep > SWEEP_PERIOD.toNanos()) {
      topics.deleteBefore(consumed);
      lastSweep = now;
    }
  }

  private static long number(Message output, String header) {
    return output.number(header).orElseThrow();
  }

  @Override
  public void close() {
    reader.close();
    writer.close();
  }
}
