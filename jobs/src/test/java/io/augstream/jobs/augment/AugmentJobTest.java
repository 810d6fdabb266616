package io.augstream.jobs.augment;

import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.jobs.config.FlinkSettings;
import io.augstream.jobs.config.GpuAssignment;
import io.augstream.jobs.config.JobSettings;
import io.augstream.jobs.input.JobInput;
import io.augstream.jobs.worker.WorkerSettings;
import io.augstream.kafka.Topic;
import io.augstream.kafka.config.ClientSettings;
import io.augstream.kafka.flink.Delivery;
import io.augstream.kafka.protocol.OutputTopics;
import io.augstream.sample.Limits;
import java.util.List;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AugmentJobTest {
  @ParameterizedTest
  @CsvSource({"48, 4, 1", "4, 4, 1", "1, 4, 2"})
  void isOneChainUnlessWorkersOutnumberPartitions(int partitions, int workers, int chains) {
    var cluster = new ClientSettings("127.0.0.1:0");
    var from = new Topic("in", "id", partitions, 1 << 20, false, Long.MAX_VALUE, Long.MAX_VALUE);
    var to = new Topic("out", "id", 1, 1 << 20, false, Long.MAX_VALUE, Long.MAX_VALUE);
    var job =
        new AugmentJob(
            List.of(),
            new WorkerSettings("fused", Limits.DEFAULT, 0),
            new OutputTopics(to, to, to),
            Delivery.AT_LEAST_ONCE,
            GpuAssignment.FIRST);
    var environment = new StreamExecutionEnvironment(FlinkSettings.job(workers));

    var settings = new JobSettings("group", from, workers, false);

    job.attach(JobInput.read(environment, cluster, settings), cluster, settings);

    var vertices =
        environment.getStreamGraph().getJobGraph().getVerticesSortedTopologicallyFromSources();
    assertThat(vertices).hasSize(chains);
    assertThat(vertices.get(chains - 1).getName()).contains("augment");
    assertThat(vertices.get(chains - 1).getParallelism()).isEqualTo(workers);
  }
}
