/**
 * The live comparison: a Flink job that gives the same samples to two arms, with the benchmark's
 * method. It writes to no topic.
 */
package io.augstream.jobs.ab;
