/**
 * The method that {@code bench} and {@code ab} share: the gate, the warm-up, the counterbalanced
 * schedule and the timed call. Imports operators and {@code statistics}.
 */
package io.augstream.benchmarks.method;
