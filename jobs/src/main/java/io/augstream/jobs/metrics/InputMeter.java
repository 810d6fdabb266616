package io.augstream.jobs.metrics;

import io.augstream.kafka.Message;
import io.augstream.kafka.Topic;
import io.augstream.kafka.config.ClientSettings;
import io.prometheus.client.Counter;
import io.prometheus.client.Gauge;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.graph.StreamConfig;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.tasks.StreamTask;
import org.jspecify.annotations.Nullable;

/** Measures what every job has: progress, lag, busy time, restarts, and the worker's process. */
public final class InputMeter extends TimingOperator {
  private static final long serialVersionUID = 1;
  private static final Counter SECONDS =
      Metrics.counter(
          "augstream_busy_seconds_total",
          "A worker's time on records and checkpoints, back-pressure included.",
          "group",
          "worker");
  private static final Counter RECORDS =
      Metrics.counter(
          "augstream_records_total", "Input records that workers have finished with.", "group");
  private static final Gauge RESTARTS =
      Metrics.gauge(
          "augstream_restarts", "The most times that Flink has redeployed a worker here.", "group");

  private final ClientSettings cluster;
  private final String topic;

  @SuppressWarnings("NullAway.Init") // Flink calls setup() first.
  private transient Counter.Child records;

  private transient @Nullable LagMonitor lag;

  private InputMeter(ClientSettings cluster, String topic, String group) {
    super(group);
    this.cluster = cluster;
    this.topic = topic;
  }

  /**
   * The same records, for the job's work to take next.
   *
   * @param group the consumer group that the source commits to
   */
  public static DataStream<Message> attach(
      DataStream<Message> records, ClientSettings cluster, Topic topic, String group) {
    return records
        .transform("input meter", records.getType(), new InputMeter(cluster, topic.name(), group))
        .uid("input-meter");
  }

  @Override
  Counter seconds() {
    return SECONDS;
  }

  /** A chain opens from its tail, so open() would miss restarts from a worker that can't open. */
  @Override
  protected void setup(
      StreamTask<?, ?> task, StreamConfig config, Output<StreamRecord<Message>> next) {
    super.setup(task, config, next);
    ProcessMetrics.export();
    records = RECORDS.labels(group);
    // The JobManager keeps this count, so it also covers workers that died with their process.
    int attempt = getRuntimeContext().getTaskInfo().getAttemptNumber();
    synchronized (RESTARTS) {
      Gauge.Child restarts = RESTARTS.labels(group);
      restarts.set(Math.max(restarts.get(), attempt));
    }
  }

  @Override
  public void open() {
    super.open();
    if (worker() == 0) {
      lag = new LagMonitor(cluster, topic, group);
    }
  }

  @Override
  public void processElement(StreamRecord<Message> record) {
    super.processElement(record);
    records.inc();
  }

  @Override
  public void close() throws Exception {
    if (lag != null) {
      lag.close();
    }
    super.close();
  }
}
