package io.augstream.jobs.metrics;

import io.augstream.kafka.Message;
import io.prometheus.client.Counter;
import org.apache.flink.streaming.api.datastream.DataStream;

/** Measures how long the sink holds each worker up. */
public final class OutputMeter extends TimingOperator {
  private static final long serialVersionUID = 1;
  private static final Counter SECONDS =
      Metrics.counter(
          "augstream_backpressure_seconds_total",
          "A worker's time handing outputs to Kafka, and waiting for it.",
          "group",
          "worker");

  private OutputMeter(String group) {
    super(group);
  }

  /** The same records, for the sink to take next. */
  public static DataStream<Message> attach(DataStream<Message> outputs, String group) {
    return outputs
        .transform("output meter", outputs.getType(), new OutputMeter(group))
        .uid("output-meter");
  }

  @Override
  Counter seconds() {
    return SECONDS;
  }
}
