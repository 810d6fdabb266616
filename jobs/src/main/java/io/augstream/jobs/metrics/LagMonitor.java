package io.augstream.jobs.metrics;

import io.augstream.kafka.Topic;
import io.augstream.kafka.admin.Topics;
import io.augstream.kafka.client.Backlog;
import io.augstream.kafka.config.ClientSettings;
import io.prometheus.client.Gauge;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Asks the broker how far a job's consumer group is behind, on a thread and a connection of its
 * own: a consumer's own figure stops changing when its job stalls.
 */
final class LagMonitor implements AutoCloseable {
  private static final Duration INTERVAL = Duration.ofSeconds(3);
  private static final Duration STOP_TIMEOUT = Duration.ofSeconds(5);
  private static final Gauge LAG =
      Metrics.gauge(
          "augstream_lag_records", "Input records past the job's last checkpoint.", "group");
  private static final Gauge KNOWN =
      Metrics.gauge(
          "augstream_input_up", "1 if the broker last answered about the input, else 0.", "group");

  private final ClientSettings cluster;
  private final String topic;
  private final String group;
  private final Thread thread = new Thread(this::watch, "augstream-lag");
  private volatile boolean closed;

  LagMonitor(ClientSettings cluster, String topic, String group) {
    this.cluster = cluster;
    this.topic = topic;
    this.group = group;
    thread.setDaemon(true);
    thread.start();
  }

  private void watch() {
    try {
      while (!closed) {
        try (Topics topics = Topics.connect(cluster)) {
          follow(topics);
        } catch (IOException | KafkaException e) {
          publish(null);
        }
        Thread.sleep(INTERVAL.toMillis());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void follow(Topics topics) throws IOException, InterruptedException {
    Map<TopicPartition, Long> lastEnds = Map.of();
    Backlog backlog = null;
    while (!closed) {
      Topic input = topics.require(topic);
      Map<TopicPartition, Long> ends = topics.ends(input);
      // One that is kept while the topic is quiet learns if only transaction markers are left.
      if (backlog == null || !ends.equals(lastEnds)) {
        backlog = new Backlog(topics, input);
        lastEnds = ends;
      }
      publish(backlog.remaining(committed(topics)));
      Thread.sleep(INTERVAL.toMillis());
    }
  }

  private Map<Integer, Long> committed(Topics topics) throws IOException {
    Map<Integer, Long> offsets = new HashMap<>();
    for (var at : topics.committed(group).entrySet()) {
      if (at.getKey().topic().equals(topic)) {
        offsets.put(at.getKey().partition(), at.getValue());
      }
    }
    return offsets;
  }

  /** Null withdraws the lag, since an old figure would pass for a steady one. */
  private synchronized void publish(@Nullable Long lag) {
    if (closed) {
      return;
    }
    KNOWN.labels(group).set(lag == null ? 0 : 1);
    if (lag == null) {
      LAG.remove(group);
    } else {
      LAG.labels(group).set(lag.doubleValue());
    }
  }

  @Override
  public void close() {
    synchronized (this) {
      closed = true;
      LAG.remove(group);
      KNOWN.remove(group);
    }
    thread.interrupt();
    try {
      // Flink closes the job's class loader next, and the thread still needs it to disconnect.
      thread.join(STOP_TIMEOUT.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
