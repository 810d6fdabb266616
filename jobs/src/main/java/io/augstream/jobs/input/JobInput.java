package io.augstream.jobs.input;

import io.augstream.jobs.config.JobSettings;
import io.augstream.jobs.config.StartPosition;
import io.augstream.jobs.metrics.InputMeter;
import io.augstream.kafka.Message;
import io.augstream.kafka.Topic;
import io.augstream.kafka.admin.Topics;
import io.augstream.kafka.config.ClientSettings;
import io.augstream.kafka.flink.KafkaConnectors;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** The start of every job: a topic's records, spread over all the workers. */
public final class JobInput {
  private JobInput() {}

  /**
   * Each worker reads its own partitions, so that what follows is chained to the source. Only a
   * topic with fewer partitions than there are workers has its records dealt out among them.
   */
  public static DataStream<Message> read(
      StreamExecutionEnvironment flink, ClientSettings cluster, JobSettings settings) {
    Topic topic = settings.from();
    String group = settings.name();
    int readers = Math.min(topic.partitions(), flink.getParallelism());
    Map<Integer, Long> first = first(cluster, topic, settings.start());
    DataStream<Message> records =
        flink
            .fromSource(
                KafkaConnectors.source(cluster, topic, group, first, !settings.locked()),
                WatermarkStrategy.noWatermarks(),
                topic.name())
            .uid("source")
            .setParallelism(readers)
            .map(new PositionTracker(cluster, settings, first))
            .name("positions")
            .uid("positions")
            .setParallelism(readers);
    if (readers < flink.getParallelism()) {
      records = records.rebalance();
    }
    // Last, so that the age includes every wait.
    return InputMeter.attach(records, cluster, topic, group)
        .filter(new StaleRecords(settings))
        .name("fresh")
        .uid("fresh");
  }

  /**
   * Flink's own "latest" would skip records again: on a restart before the first checkpoint, and
   * whenever the topic's retention overtakes the job.
   */
  private static Map<Integer, Long> first(
      ClientSettings cluster, Topic topic, StartPosition start) {
    Map<Integer, Long> first = new HashMap<>();
    if (start == StartPosition.LATEST) {
      try (Topics topics = Topics.connect(cluster)) {
        topics.ends(topic).forEach((partition, end) -> first.put(partition.partition(), end));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return first;
  }
}
