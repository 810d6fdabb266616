package io.augstream.jobs.config;

import static io.augstream.jobs.config.StartPosition.EARLIEST;

import io.augstream.jobs.status.JobStatus;
import io.augstream.jobs.status.ProcessLocal;
import io.augstream.kafka.Topic;
import io.augstream.kafka.client.JobLock;
import java.io.Serializable;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How a job runs.
 *
 * @param name tells this job from others on the cluster, and names its consumer group
 * @param untilEnd whether to stop once the records that are in the topic at the start are done
 * @param start where it begins if it has no saved state
 * @param maxAge records that are older when their turn comes are skipped; null to skip none
 * @param locked whether a job in this process holds its group's {@link JobLock}
 */
public record JobSettings(
    String name,
    Topic from,
    int parallelism,
    boolean untilEnd,
    StartPosition start,
    @Nullable Duration maxAge,
    boolean locked,
    ProcessLocal<JobStatus> status)
    implements Serializable {
  /** For a job that takes every record, and no lock. */
  public JobSettings(String name, Topic from, int parallelism, boolean untilEnd) {
    this(
        name,
        from,
        parallelism,
        untilEnd,
        EARLIEST,
        null,
        false,
        new ProcessLocal<>(JobStatus::new));
  }

  public JobSettings taking(StartPosition first, @Nullable Duration oldest) {
    return new JobSettings(name, from, parallelism, untilEnd, first, oldest, locked, status);
  }

  public JobSettings withLock() {
    return new JobSettings(name, from, parallelism, untilEnd, start, maxAge, true, status);
  }
}
