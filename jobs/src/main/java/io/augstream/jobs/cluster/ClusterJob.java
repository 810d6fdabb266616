package io.augstream.jobs.cluster;

import io.augstream.jobs.config.FlinkSettings;
import io.augstream.jobs.config.JobSettings;
import io.augstream.jobs.input.JobInput;
import io.augstream.kafka.Message;
import io.augstream.kafka.config.ClientSettings;
import java.util.function.Consumer;
import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/**
 * A job for the cluster whose client called this program. Restarts, saved state and the job's end
 * are that cluster's business.
 *
 * @param metricsPort on each worker process; 0 takes any free one
 * @param operators adds all that follows the source
 */
public record ClusterJob(
    ClientSettings kafka,
    JobSettings settings,
    String metricsHost,
    int metricsPort,
    Consumer<DataStream<Message>> operators) {

  /** As a parallelism, leaves the choice to the cluster's configuration. */
  public static final int CONFIGURED = ExecutionConfig.PARALLELISM_DEFAULT;

  /** Returns at once if the client is detached, and otherwise when the job ends. */
  public void execute() throws Exception {
    var flink = StreamExecutionEnvironment.getExecutionEnvironment();
    Configuration defaults = FlinkSettings.defaults();
    flink.getConfiguration().toMap().keySet().forEach(defaults::removeKey);
    flink.configure(defaults);
    if (settings.parallelism() != CONFIGURED) {
      flink.setParallelism(settings.parallelism());
    }
    operators.accept(
        JobInput.read(flink, kafka, settings)
            .map(new ProcessSetup(metricsHost, metricsPort))
            .name("process")
            .uid("tenancy")
            .flatMap(new GpuFaultEscalation())
            .name("GPU faults")
            .uid("gpu-faults"));
    flink.execute(settings.name());
  }
}
