package io.augstream.jobs.augment;

import io.augstream.jobs.TestKafka;
import io.augstream.jobs.config.GpuAssignment;
import io.augstream.jobs.worker.WorkerSettings;
import io.augstream.kafka.flink.Delivery;
import io.augstream.kafka.protocol.OutputTopics;
import io.augstream.sample.Limits;
import java.io.IOException;
import java.util.List;

/** Jobs with the default engine and limits. */
final class TestJobs {
  private TestJobs() {}

  static AugmentJob job(
      TestKafka kafka, String to, List<NamedPipeline> pipelines, Delivery delivery)
      throws IOException {
    Limits limits = Limits.DEFAULT;
    OutputTopics outputs = OutputTopics.ensure(kafka.topics(), to, limits, notice -> {});
    return new AugmentJob(
        pipelines,
        new WorkerSettings("fused", Limits.DEFAULT, 0),
        outputs,
        delivery,
        GpuAssignment.FIRST);
  }
}
