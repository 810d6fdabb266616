/**
 * The offline benchmark: its cases and banks, the fresh processes that time them, and the report
 * that they add up to. Imports the other benchmark packages but {@code render}.
 */
package io.augstream.benchmarks.bench;
