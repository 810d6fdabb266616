/** The method that {@code bench} and {@code ab} share: agreement, warm-up, order and timing. */
package io.augstream.benchmarks.method;
