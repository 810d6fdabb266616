/**
 * Runs a job on a Flink cluster inside this process: its source, checkpoints, restarts, end and
 * saved state. Knows nothing of what the job does with its records.
 */
package io.augstream.jobs.local;
