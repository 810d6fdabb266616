package io.augstream.jobs.loader;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.augstream.agreement.Agreement;
import io.augstream.jobs.audit.Auditor;
import io.augstream.sample.Outcome;
import io.augstream.sample.Request;
import io.augstream.sample.Tensor;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Audits copies of one loader's outputs on a thread of its own, so that no batch waits for that.
 */
final class BackgroundAudit implements AutoCloseable {
  /** The reference engine takes a second to load, which a starting trainer would feel. */
  private static final long FIRST_AUDIT_NANOS = System.nanoTime() + TimeUnit.SECONDS.toNanos(5);

  /** While the copies that wait take this much, no more are chosen. */
  private static final long MOST_WAITING_BYTES = 256 << 20;

  private final Auditor auditor;
  private final Consumer<ObjectNode> results;
  private final ScheduledThreadPoolExecutor thread = new ScheduledThreadPoolExecutor(1);
  private final AtomicLong waitingBytes = new AtomicLong();

  BackgroundAudit(Auditor auditor, Consumer<ObjectNode> results) {
    this.auditor = auditor;
    this.results = results;
    thread.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    thread.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());
  }

  /** Takes every output, from any thread. */
  void offer(Request request, int index, Outcome.Augmented outcome) {
    if (!auditor.chooses(request, index) || waitingBytes.get() > MOST_WAITING_BYTES) {
      return;
    }
    Outcome.Augmented copy = outcome.copy();
    long bytes = copy.tensors().stream().mapToLong(Tensor::bytes).sum();
    waitingBytes.addAndGet(bytes);
    Runnable audit =
        () -> {
          report(copy.id(), request, auditor.check(request, index, copy, null).agreement());
          waitingBytes.addAndGet(-bytes);
        };
    var unused =
        thread.schedule(audit, FIRST_AUDIT_NANOS - System.nanoTime(), TimeUnit.NANOSECONDS);
  }

  private void report(String id, Request request, @Nullable Agreement agreement) {
    ObjectNode result =
        Pipe.message("audit")
            .put("id", id)
            .put("seed", request.seed())
            .put("epoch", request.epoch());
    result.put("result", agreement == null ? "error" : agreement.agrees() ? "pass" : "fail");
    results.accept(result.put("reason", agreement == null ? "" : agreement.reason()));
  }

  @Override
  public void close() {
    thread.execute(auditor::close);
    thread.shutdown();
  }
}
