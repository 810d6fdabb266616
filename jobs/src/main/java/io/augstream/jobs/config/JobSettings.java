package io.augstream.jobs.config;

import io.augstream.jobs.state.StateFolder;
import io.augstream.kafka.Topic;
import io.augstream.kafka.client.JobLock;
import org.jspecify.annotations.Nullable;

/**
 * How a job runs.
 *
 * @param name tells this job from others on the cluster, and names its consumer group
 * @param untilEnd whether to stop once the records that are in the topic at the start are done
 * @param state where checkpoints are kept for a later run; null to keep none
 * @param locked whether a job in this process holds its group's {@link JobLock}
 */
public record JobSettings(
    String name,
    Topic from,
    int parallelism,
    boolean untilEnd,
    @Nullable StateFolder state,
    Freshness freshness,
    boolean locked) {

  public JobSettings(
      String name,
      Topic from,
      int parallelism,
      boolean untilEnd,
      @Nullable StateFolder state,
      Freshness freshness) {
    this(name, from, parallelism, untilEnd, state, freshness, false);
  }

  /** For a job that takes every record. */
  public JobSettings(
      String name, Topic from, int parallelism, boolean untilEnd, @Nullable StateFolder state) {
    this(name, from, parallelism, untilEnd, state, Freshness.ANY);
  }

  public JobSettings withLock() {
    return new JobSettings(name, from, parallelism, untilEnd, state, freshness, true);
  }
}
