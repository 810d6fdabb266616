package io.augstream.jobs.augment;

import io.augstream.jobs.config.GpuAssignment;
import io.augstream.jobs.config.JobSettings;
import io.augstream.jobs.local.LocalJob;
import io.augstream.jobs.metrics.OutputMeter;
import io.augstream.jobs.state.StateFolder;
import io.augstream.jobs.worker.WorkerSettings;
import io.augstream.kafka.Message;
import io.augstream.kafka.admin.Topics;
import io.augstream.kafka.config.ClientSettings;
import io.augstream.kafka.flink.Delivery;
import io.augstream.kafka.flink.KafkaConnectors;
import io.augstream.kafka.protocol.OutputTopics;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.jspecify.annotations.Nullable;

/**
 * All that the job's workers need to know.
 *
 * @param pipelines the first serves records that name none
 */
public record AugmentJob(
    List<NamedPipeline> pipelines,
    WorkerSettings worker,
    OutputTopics outputs,
    Delivery delivery,
    GpuAssignment gpus)
    implements Serializable {
  public AugmentJob {
    pipelines = List.copyOf(pipelines);
  }

  /** Names the job's consumer group and transactions. No topic's name has a colon. */
  public static String name(String from, String to) {
    return "augstream:" + from + ":" + to;
  }

  /** Starts the job on a cluster in this process. */
  public LocalJob start(Topics topics, JobSettings settings, @Nullable StateFolder state)
      throws IOException {
    return LocalJob.start(
        topics, settings, state, records -> attach(records, topics.cluster(), settings));
  }

  /** Adds the work and the sink to a job's input. */
  public void attach(DataStream<Message> records, ClientSettings cluster, JobSettings settings) {
    String group = name(settings.from().name(), outputs.samples().name());
    // Ended by a colon, so that no job's prefix begins another's.
    String transactions = group + ":";
    // Saved state is found again by these ids.
    var answers =
        records.flatMap(new AugmentFunction(this, settings)).name("augment").uid("augment");
    OutputMeter.attach(answers, group)
        .sinkTo(KafkaConnectors.sink(cluster, outputs.all(), delivery, transactions))
        .name(outputs.samples().name())
        .uid("sink");
  }
}
