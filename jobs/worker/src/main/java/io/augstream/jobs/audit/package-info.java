/**
 * Checks a share of what a job emits against the other CPU engine, and redoes the samples that
 * fail. Knows nothing of Flink or Kafka.
 */
package io.augstream.jobs.audit;
