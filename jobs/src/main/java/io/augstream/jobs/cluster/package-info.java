/** Runs a job on the user's Flink cluster, which loads its classes afresh for each submission. */
package io.augstream.jobs.cluster;
