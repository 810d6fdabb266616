package io.augstream.kafka.client;

import io.augstream.kafka.Message;
import io.augstream.kafka.Topic;
import io.augstream.kafka.admin.Topics;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.KafkaProducer;

/** Sends records to one topic, dealing them evenly over its partitions. Threads may share it. */
public final class TopicWriter implements AutoCloseable {
  private static final Duration TIMEOUT = Duration.ofMinutes(1);

  private final KafkaProducer<byte[], byte[]> producer;
  private final Topic topic;
  private final AtomicReference<Exception> failure = new AtomicReference<>();
  private final AtomicLong turn;

  public TopicWriter(Topics topics, Topic topic) throws IOException {
    this.topic = topic;
    // Goes on dealing where the last writer stopped, so that many short runs spread evenly too.
    turn = new AtomicLong(topics.ends(topic).values().stream().mapToLong(Long::longValue).sum());
    producer = new KafkaProducer<>(topics.cluster().producer(List.of(topic), TIMEOUT));
  }

  /** Waits only while the buffer is full. A failure may surface in a later call. */
  @SuppressWarnings("FutureReturnValueIgnored") // The callback gets the result.
  public void send(Message message) throws IOException {
    checkSent();
    producer.send(
        message.onPartition((int) (turn.getAndIncrement() % topic.partitions())).toSend(),
        (where, problem) -> {
          if (problem != null) {
            failure.compareAndSet(null, problem);
          }
        });
  }

  /** Returns once the broker has everything that was sent. */
  public void flush() throws IOException {
    producer.flush();
    checkSent();
  }

  private void checkSent() throws IOException {
    Exception problem = failure.get();
    if (problem != null) {
      throw new IOException(
          "can't write to the topic " + topic.name() + ": " + problem.getMessage(), problem);
    }
  }

  /** Drops whatever has not been {@linkplain #flush flushed}. */
  @Override
  public void close() {
    producer.close(Duration.ZERO);
  }
}
