package io.augstream.jobs.worker;

import io.augstream.jobs.audit.AuditResult;
import io.augstream.sample.Outcome;
import org.jspecify.annotations.Nullable;

/** Takes the answers to one request: one for each sample, in order, by its index there. */
public interface ReplySink {
  /**
   * Takes a finished sample, whose images lie in the host's memory.
   *
   * @return the document that was emitted, for the audit to read; null if the host makes none
   * @throws BadSampleException to have the sample rejected instead
   */
  byte @Nullable [] deliver(int index, Outcome.Augmented sample);

  void reject(int index, Outcome.Rejected rejected);

  /** Follows the delivery of a sample that was chosen for an audit. */
  default void audited(int index, AuditResult result) {}
}
