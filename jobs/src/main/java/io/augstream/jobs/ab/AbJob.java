package io.augstream.jobs.ab;

import io.augstream.jobs.config.GpuAssignment;
import io.augstream.jobs.status.ProcessLocal;
import io.augstream.kafka.Message;
import io.augstream.sample.Limits;
import java.io.Serializable;
import java.time.Duration;
import java.util.Objects;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichFlatMapFunction;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * One comparison. The workers of one process share a result, and those of different processes
 * don't: their machines may differ.
 */
public final class AbJob implements Serializable {
  private static final long serialVersionUID = 1;

  private final ProcessLocal<AbResults> results;
  private final GpuAssignment gpus;

  /** Each worker warms up on its first record, until the JIT settles or the limit is reached. */
  public AbJob(ArmSpec a, ArmSpec b, Limits limits, Duration warmUpLimit, GpuAssignment gpus) {
    results = new ProcessLocal<>(() -> new AbResults(a, b, limits, warmUpLimit));
    this.gpus = gpus;
  }

  /** Adds the job's operators after its source. */
  public void attach(DataStream<Message> records) {
    records
        .flatMap(new Compare(this))
        .name("compare")
        .uid("compare")
        .sinkTo(new DiscardingSink<>());
  }

  /** This process's result so far. */
  public AbSummary summary() {
    return results.get().summary();
  }

  private static final class Compare extends RichFlatMapFunction<Message, Message> {
    private static final long serialVersionUID = 1;

    private final AbJob job;
    private transient @Nullable AbWorker worker;

    Compare(AbJob job) {
      this.job = job;
    }

    @Override
    public void open(OpenContext context) {
      worker =
          new AbWorker(
              job.results.get(),
              getRuntimeContext().getTaskInfo().getIndexOfThisSubtask(),
              job.gpus.of(getRuntimeContext()));
    }

    @Override
    public void flatMap(Message message, Collector<Message> out) {
      Objects.requireNonNull(worker).play(message);
    }

    @Override
    public void close() {
      if (worker != null) {
        worker.close();
        // On a cluster, the metrics go with the job.
        LoggerFactory.getLogger(AbJob.class).info(job.summary().headline());
      }
    }
  }
}
