package io.augstream.jobs.status;

import io.augstream.sample.Outcome;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;

/** What one job's workers in this process have done. Work that is repeated counts again. */
public final class JobStatus {
  public final LongAdder delivered = new LongAdder();
  public final LongAdder rejected = new LongAdder();
  public final LongAdder auditsPassed = new LongAdder();
  public final LongAdder auditsFailed = new LongAdder();

  /** Audits that could not be carried out. */
  public final LongAdder auditErrors = new LongAdder();

  /** Input records that were too old, and those that the broker deleted unread. */
  public final LongAdder skipped = new LongAdder();

  public final LongAdder expired = new LongAdder();

  /** A few rejections that nobody has taken yet. The full list is on the topic. */
  public final Queue<Outcome.Rejected> unseen = new ArrayBlockingQueue<>(64);

  private final Map<Integer, Long> next = new ConcurrentHashMap<>();
  private volatile boolean known;

  /**
   * By partition, the offset after the last record done; empty until there is a checkpoint. The
   * offsets that Flink commits to Kafka say the same, but an idle source sends them 10 seconds
   * late.
   */
  public Optional<Map<Integer, Long>> checkpointed() {
    return known ? Optional.of(Map.copyOf(next)) : Optional.empty();
  }

  /** Tells how far one reader's part of a checkpoint has got. */
  public void reached(Map<Integer, Long> done) {
    done.forEach((partition, offset) -> next.merge(partition, offset, Math::max));
    known = true;
  }
}
