package io.augstream.jobs.worker;

import io.augstream.Engines;
import io.augstream.jobs.audit.Auditor;
import io.augstream.pipeline.Pipeline;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Outcome;
import io.augstream.sample.OutputMemory;
import io.augstream.sample.Request;

/**
 * One pipeline on one thread. It answers every sample of a request, with tensors or a rejection.
 */
public final class Worker implements AutoCloseable {
  private final GuardedAugmenter augmenter;
  private final Auditor auditor;

  /**
   * Makes the engine, so that one that can't run here says so at once.
   *
   * @param name the pipeline's, in audit reports
   */
  public Worker(String name, Pipeline pipeline, WorkerSettings settings, int gpu) {
    augmenter =
        new GuardedAugmenter(
            pipeline, () -> Engines.create(settings.engine(), gpu), settings.limits());
    auditor =
        new Auditor(name, pipeline, settings.engine(), settings.limits(), settings.auditRate());
  }

  /** Answers each sample as soon as it is made, so memory does not grow with the request. */
  public void answer(Request request, OutputMemory memory, ReplySink sink) {
    augmenter.process(
        request,
        memory,
        (outcome, index) -> {
          if (outcome instanceof Outcome.Augmented sample) {
            deliver(request, index, sample, sink);
          } else {
            sink.reject(index, (Outcome.Rejected) outcome);
          }
        });
  }

  private void deliver(Request request, int index, Outcome.Augmented sample, ReplySink sink) {
    byte[] document;
    try {
      document = sink.deliver(index, sample);
    } catch (BadSampleException refused) {
      sink.reject(index, new Outcome.Rejected(sample.id(), refused));
      return;
    }
    auditor
        .audit(request, index, sample, document)
        .ifPresent(result -> sink.audited(index, result));
  }

  @Override
  public void close() {
    auditor.close();
    augmenter.close();
  }
}
