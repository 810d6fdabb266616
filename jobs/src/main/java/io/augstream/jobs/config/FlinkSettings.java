package io.augstream.jobs.config;

import io.augstream.jobs.state.StateFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.ExternalizedCheckpointRetention;
import org.apache.flink.configuration.HeartbeatManagerOptions;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.configuration.WebOptions;

/** Flink's configuration for a job, and for a cluster that lives in this process. */
public final class FlinkSettings {
  /** A checkpoint holds only offsets, so it is cheap; exactly-once outputs wait for one. */
  private static final Duration CHECKPOINT_INTERVAL = Duration.ofSeconds(1);

  /** In a row: ten minutes without a failure start the count again. */
  private static final int RESTARTS = 4;

  /**
   * Saved state can never be restored above this. Flink would derive it from the first run's
   * parallelism, as little as 128. It has many divisors, which autoscalers prefer.
   */
  private static final int MAX_PARALLELISM = 5040;

  private static final String LOOPBACK = "127.0.0.1";

  private FlinkSettings() {}

  /** Checkpoints and the passing of records, on any cluster. */
  public static Configuration defaults() {
    return new Configuration()
        .set(PipelineOptions.MAX_PARALLELISM, MAX_PARALLELISM)
        // Without it Flink copies each record between chained operators.
        .set(PipelineOptions.OBJECT_REUSE, true)
        .set(PipelineOptions.GENERIC_TYPES, false)
        .set(CheckpointingOptions.CHECKPOINTING_INTERVAL, CHECKPOINT_INTERVAL)
        // A checkpoint waits for the record at hand, and should not leave a slow job only that one.
        .set(CheckpointingOptions.MIN_PAUSE_BETWEEN_CHECKPOINTS, CHECKPOINT_INTERVAL.dividedBy(2));
  }

  /** For a job that someone waits for, and that therefore gives up in the end. */
  public static Configuration job(int parallelism) {
    return defaults()
        .set(CoreOptions.DEFAULT_PARALLELISM, parallelism)
        .set(RestartStrategyOptions.RESTART_STRATEGY, "exponential-delay")
        .set(RestartStrategyOptions.RESTART_STRATEGY_EXPONENTIAL_DELAY_ATTEMPTS, RESTARTS)
        .set(
            RestartStrategyOptions.RESTART_STRATEGY_EXPONENTIAL_DELAY_INITIAL_BACKOFF,
            Duration.ofMillis(500))
        .set(RestartStrategyOptions.RESTART_STRATEGY_EXPONENTIAL_DELAY_BACKOFF_MULTIPLIER, 2.0)
        .set(
            RestartStrategyOptions.RESTART_STRATEGY_EXPONENTIAL_DELAY_RESET_BACKOFF_THRESHOLD,
            Duration.ofMinutes(10));
  }

  /** For a cluster in this process. Whatever it binds is a free loopback port. */
  public static Configuration cluster(Path scratch) {
    return new Configuration()
        .set(JobManagerOptions.BIND_HOST, LOOPBACK)
        .set(TaskManagerOptions.BIND_HOST, LOOPBACK)
        .set(TaskManagerOptions.HOST, LOOPBACK)
        .set(RestOptions.ADDRESS, LOOPBACK)
        .set(RestOptions.BIND_ADDRESS, LOOPBACK)
        .set(RestOptions.BIND_PORT, "0")
        .set(WebOptions.TMP_DIR, scratch.toString())
        .set(CoreOptions.TMP_DIRS, scratch.toString())
        // Within one process a late heartbeat means a pause, such as a laptop's sleep, not a death.
        .set(HeartbeatManagerOptions.HEARTBEAT_TIMEOUT, Duration.ofDays(1));
  }

  /**
   * Room to deal the records of a few readers out to more workers. A cluster in one process has a
   * fixed 64 MiB, which fails a job of some two thousand such pairs.
   */
  public static Configuration network(int partitions, int workers) {
    // A pair takes a buffer to send and two to receive, and each end some that float.
    long buffers = partitions < workers ? (3L * partitions + 16) * workers : 16;
    MemorySize size =
        new MemorySize(buffers * TaskManagerOptions.MEMORY_SEGMENT_SIZE.defaultValue().getBytes());
    return new Configuration()
        .set(TaskManagerOptions.NETWORK_MEMORY_MIN, size)
        .set(TaskManagerOptions.NETWORK_MEMORY_MAX, size);
  }

  /** Keeps checkpoints in the folder, and starts from its newest. */
  public static Configuration resuming(StateFolder state) throws IOException {
    var settings =
        new Configuration()
            .set(CheckpointingOptions.CHECKPOINTS_DIRECTORY, location(state.checkpoints()))
            .set(
                CheckpointingOptions.EXTERNALIZED_CHECKPOINT_RETENTION,
                ExternalizedCheckpointRetention.RETAIN_ON_CANCELLATION);
    state
        .newest()
        .ifPresent(path -> settings.set(StateRecoveryOptions.SAVEPOINT_PATH, location(path)));
    return settings;
  }

  /** Flink takes a path's characters as they are: it would not undo a URI's escapes. */
  public static String location(Path path) {
    return org.apache.flink.core.fs.Path.fromLocalFile(path.toFile()).toString();
  }
}
