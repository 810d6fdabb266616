package io.augstream.jobs.status;

import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/**
 * How far a job in this process has got in each input partition, as of its last checkpoint. The
 * offsets that Flink commits to Kafka say the same, but an idle source sends them 10 seconds late.
 */
public final class JobStatus implements AutoCloseable {
  /** Flink runs copies of a function, which find their way back here by a token. */
  private static final Map<UUID, JobStatus> WATCHED = new ConcurrentHashMap<>();

  private final UUID token = UUID.randomUUID();
  private final Map<Integer, Long> next = new ConcurrentHashMap<>();
  private volatile boolean known;

  public JobStatus() {
    WATCHED.put(token, this);
  }

  /** By partition, the offset after the last record done. Empty until there is a checkpoint. */
  public Optional<Map<Integer, Long>> checkpointed() {
    return known ? Optional.of(Map.copyOf(next)) : Optional.empty();
  }

  public UUID token() {
    return token;
  }

  /** Tells the job with this token, if it is still watched, how far a checkpoint has got. */
  public static void report(UUID token, Map<Integer, Long> done) {
    JobStatus positions = WATCHED.get(token);
    if (positions != null) {
      merge(done, positions.next);
      positions.known = true;
    }
  }

  public static void merge(Map<Integer, Long> from, Map<Integer, Long> into) {
    from.forEach((partition, offset) -> into.merge(partition, offset, Math::max));
  }

  @Override
  public void close() {
    WATCHED.remove(token);
  }
}
