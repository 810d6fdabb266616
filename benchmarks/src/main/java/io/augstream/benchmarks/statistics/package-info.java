/** Percentiles, paired ratios and verdicts. Knows nothing of images or clocks. */
package io.augstream.benchmarks.statistics;
