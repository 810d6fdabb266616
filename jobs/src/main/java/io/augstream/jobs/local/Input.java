package io.augstream.jobs.local;

import io.augstream.kafka.Cluster;
import io.augstream.kafka.Connectors;
import io.augstream.kafka.Message;
import io.augstream.kafka.Topic;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** The start of every job: a topic's records, spread over all the workers. */
public final class Input {
  private Input() {}

  /**
   * Each worker reads its own partitions, so that what follows is chained to the source. Only a
   * topic with fewer partitions than there are workers has its records dealt out among them.
   */
  public static DataStream<Message> read(
      StreamExecutionEnvironment flink,
      Cluster cluster,
      Topic topic,
      String group,
      Positions positions) {
    int readers = Math.min(topic.partitions(), flink.getParallelism());
    var records =
        flink
            .fromSource(
                Connectors.source(cluster, topic, group),
                WatermarkStrategy.noWatermarks(),
                topic.name())
            .uid("source")
            .setParallelism(readers)
            .map(positions.tracker())
            .name("positions")
            .uid("positions")
            .setParallelism(readers);
    return readers < flink.getParallelism() ? records.rebalance() : records;
  }
}
