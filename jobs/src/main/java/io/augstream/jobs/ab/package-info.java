/** The live comparison: a Flink job that times two arms by the benchmark's method. */
package io.augstream.jobs.ab;
