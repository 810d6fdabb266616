/** The offline benchmark: its cases, the fresh processes that time them, and its report. */
package io.augstream.benchmarks.bench;
