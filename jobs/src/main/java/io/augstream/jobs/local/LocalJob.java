package io.augstream.jobs.local;

import io.augstream.folder.ScratchFolder;
import io.augstream.jobs.config.FlinkSettings;
import io.augstream.jobs.config.JobSettings;
import io.augstream.jobs.input.JobInput;
import io.augstream.jobs.state.StateFolder;
import io.augstream.kafka.Message;
import io.augstream.kafka.admin.Topics;
import io.augstream.kafka.client.JobLock;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.runtime.executiongraph.ErrorInfo;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.jobmaster.JobResult;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.SerializedThrowable;
import org.jspecify.annotations.Nullable;

/**
 * One job on its own Flink cluster in this process. Every clean end is a stop with a savepoint,
 * which commits what was written and records exactly how far the job got.
 */
public final class LocalJob implements AutoCloseable {
  private static final Duration TICK = Duration.ofMillis(100);
  private static final Duration STOP_TIMEOUT = Duration.ofSeconds(60);

  private final @Nullable StateFolder state;
  private final InputMonitor input;
  private final ScratchFolder scratch;
  private final MiniCluster flink;
  private final @Nullable JobLock lock;
  private final JobID id = new JobID();
  private CompletableFuture<JobResult> result = new CompletableFuture<>();
  private long lastFailure;

  private LocalJob(
      Topics topics, JobSettings settings, @Nullable StateFolder state, InputMonitor input)
      throws IOException {
    this.state = state;
    this.input = input;
    scratch = ScratchFolder.create("flink");
    Configuration cluster = FlinkSettings.cluster(scratch.path());
    cluster.addAll(FlinkSettings.network(settings.from().partitions(), settings.parallelism()));
    flink = new PortlessCluster(cluster, settings.parallelism());
    Supplier<Map<Integer, Long>> reached =
        () -> settings.status().get().checkpointed().orElse(Map.of());
    lock =
        settings.locked() ? JobLock.hold(topics, settings.name(), settings.from(), reached) : null;
  }

  /**
   * Starts the cluster and submits the job.
   *
   * @param state where checkpoints are kept for a later run; null to keep none
   * @param operators adds all that follows the source
   */
  public static LocalJob start(
      Topics topics,
      JobSettings settings,
      @Nullable StateFolder state,
      Consumer<DataStream<Message>> operators)
      throws IOException {
    var input = new InputMonitor(topics, settings);
    Configuration configuration = FlinkSettings.job(settings.parallelism());

    if (state != null) {
      state.prune();
      configuration.addAll(FlinkSettings.resuming(state));
    }
    var environment = new StreamExecutionEnvironment(configuration);
    operators.accept(JobInput.read(environment, topics.cluster(), settings));
    var job = new LocalJob(topics, settings, state, input);
    try {
      job.submit(environment.getStreamGraph().getJobGraph(LocalJob.class.getClassLoader(), job.id));
      return job;
    } catch (Exception e) {
      job.close();
      throw new IOException("can't start Flink: " + cause(e), e);
    }
  }

  private void submit(JobGraph graph) throws Exception {
    flink.start();
    flink.submitJob(graph).get();
    result = flink.requestJobResult(id);
  }

  /**
   * Runs until the input's end, if the settings ask for that, or until the listener wants a stop.
   *
   * @return whether the end was reached
   * @throws IOException if the job failed for good, or did not stop cleanly
   */
  public boolean await(JobListener listener) throws IOException {
    try {
      while (!listener.wantsStop()) {
        if (endsWithin(TICK)) {
          throw new IOException("the job was cancelled from outside");
        }
        if (lock != null) {
          lock.check();
        }
        reportRestart(listener);
        if (input.isDone(listener)) {
          stop();
          return true;
        }
      }
      if (input.isWaiting()) {
        throw new IOException(
            "stopped with the broker away: a new run repeats the work since the last checkpoint");
      }
      stop();
      return false;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    }
  }

  private void stop() throws IOException, InterruptedException {

    String target = FlinkSettings.location(state == null ? scratch.path() : state.checkpoints());
    long deadline = System.nanoTime() + STOP_TIMEOUT.toNanos();
    var savepoint = flink.stopWithSavepoint(id, target, false, SavepointFormatType.CANONICAL);
    while (!endsWithin(TICK)) {
      if (System.nanoTime() > deadline) {
        throw new IOException(
            "the job did not stop cleanly in %s s: a new run repeats the work since its last checkpoint"
                .formatted(STOP_TIMEOUT.toSeconds()));
      }
      // Flink refuses while a task is starting or restarting.
      if (savepoint.isCompletedExceptionally()) {
        savepoint = flink.stopWithSavepoint(id, target, false, SavepointFormatType.CANONICAL);
      }
    }
  }

  /** Throws if the job has ended in failure. */
  private boolean endsWithin(Duration wait) throws IOException, InterruptedException {
    Optional<? extends Throwable> failure;
    try {
      failure = result.get(wait.toMillis(), TimeUnit.MILLISECONDS).getSerializedThrowable();
    } catch (TimeoutException e) {
      return false;
    } catch (ExecutionException e) {
      failure = Optional.of(e);
    }
    if (failure.isPresent()) {
      throw new IOException("the job failed: " + cause(failure.get()), failure.get());
    }
    return true;
  }

  private void reportRestart(JobListener listener) throws IOException, InterruptedException {
    ErrorInfo failure;
    try {
      failure = flink.getExecutionGraph(id).get().getFailureInfo();
    } catch (ExecutionException e) {
      throw new IOException("Flink does not answer: " + cause(e), e);
    }
    if (failure != null && failure.getTimestamp() > lastFailure) {
      lastFailure = failure.getTimestamp();
      listener.notice(
          "a worker failed, and restarts from the last checkpoint: "
              + cause(failure.getException()));
    }
  }

  /** The innermost cause, on one line: the layers around it only say that a task failed. */
  private static String cause(Throwable failure) {
    Throwable root =
        ExceptionUtils.getRootCause(
            SerializedThrowable.get(failure, LocalJob.class.getClassLoader()));
    String message = Objects.requireNonNullElse(root.getMessage(), root.toString());
    if (root instanceof OutOfMemoryError) {
      return "out of memory (" + message + "); allow more, as in JAVA_OPTS=-Xmx8g";
    }
    return message.lines().findFirst().orElse(root.toString());
  }

  /** Abandons the job, if it still runs, as a crash would. */
  @Override
  public void close() throws IOException {
    try (lock) {
      flink.close();
    } catch (Exception e) {
      throw new IOException("can't shut Flink down: " + cause(e), e);
    } finally {

      scratch.close();
    }
  }
}
