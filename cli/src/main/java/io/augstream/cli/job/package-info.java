/** The commands that run a Flink job, here or on a cluster. */
package io.augstream.cli.job;
