package io.augstream.jobs.audit;

import io.augstream.agreement.Agreement;
import org.jspecify.annotations.Nullable;

/**
 * What one audit found, and how long it took.
 *
 * @param agreement null if the audit could not be carried out
 * @param report a {@link FailureReport}'s JSON, within the record limit, if the engines disagree
 */
public record AuditResult(@Nullable Agreement agreement, byte @Nullable [] report, long nanos) {}
