/**
 * Measurement and statistics, shared by {@code bench} and {@code ab}. Imports operators and
 * connectors; knows nothing of Flink.
 */
package io.augstream.benchmarks;
