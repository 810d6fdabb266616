/** Runs a job on a Flink cluster inside this process, with its restarts and its end. */
package io.augstream.jobs.local;
