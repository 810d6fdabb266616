/** Measurement and statistics, shared by {@code bench} and {@code ab}. */
package io.augstream.benchmarks;
