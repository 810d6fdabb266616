package io.augstream.jobs.local;

import io.augstream.jobs.config.JobSettings;
import io.augstream.jobs.status.JobStatus;
import io.augstream.kafka.Topic;
import io.augstream.kafka.admin.Topics;
import io.augstream.kafka.client.Backlog;
import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Keeps an eye on a job's input: how much is left, and whether the broker is still there. */
final class InputMonitor {
  private static final Duration OUTAGE_TIMEOUT = Duration.ofMinutes(5);
  private static final Duration IDLE_CHECK = Duration.ofSeconds(5);

  private final Topics topics;
  private final Topic from;
  private final JobStatus status;
  private final @Nullable Backlog backlog;
  private long lastAnswer = System.nanoTime();
  private long lastCheck = lastAnswer;
  private boolean waiting;
  private boolean expiryReported;

  InputMonitor(Topics topics, JobSettings settings) throws IOException {
    this.topics = topics;
    from = settings.from();
    status = settings.status().get();
    backlog = settings.untilEnd() ? new Backlog(topics, from) : null;
  }

  /** Whether the broker failed to answer when last asked. */
  boolean isWaiting() {
    return waiting;
  }

  /** Whether the job has an end, and has checkpointed everything before it. */
  boolean isDone(JobListener listener) throws IOException {
    boolean done = false;
    boolean replaced = false;
    try {
      if (waiting || System.nanoTime() - lastCheck > IDLE_CHECK.toNanos()) {
        // Kafka's consumer would wait for ever, both for a broker and for a topic that is gone.
        replaced = topics.find(from.name()).filter(now -> now.id().equals(from.id())).isEmpty();
        lastCheck = System.nanoTime();
      }
      var checkpointed = status.checkpointed();
      reportExpired(listener);
      if (backlog == null) {
        listener.progress(0, 0);
      } else if (!replaced && checkpointed.isPresent()) {
        long remaining = backlog.remaining(checkpointed.get());
        listener.progress(backlog.size() - remaining, backlog.size());
        done = remaining == 0;
      }
    } catch (IOException e) {
      if (System.nanoTime() - lastAnswer > OUTAGE_TIMEOUT.toNanos()) {
        throw e;
      }
      if (!waiting) {
        listener.notice(
            "lost the broker at %s: waiting up to %s minutes for it"
                .formatted(topics.cluster().bootstrap(), OUTAGE_TIMEOUT.toMinutes()));
      }
      waiting = true;
      return false;
    }
    if (replaced) {
      throw new IOException("the topic " + from.name() + " was deleted while the job read it");
    }
    if (waiting) {
      listener.notice("the broker is back");
    }
    waiting = false;
    lastAnswer = System.nanoTime();
    return done;
  }

  /** Only at first, since a job that retention has overtaken tends to stay behind. */
  private void reportExpired(JobListener listener) {
    if (!expiryReported && status.expired.sum() > 0) {
      expiryReported = true;
      listener.notice(
          "the topic %s deleted %s records before the job read them, and they get no answer: raise its retention, or --parallelism"
              .formatted(from.name(), status.expired.sum()));
    }
  }
}
