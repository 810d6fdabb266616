/**
 * Decides whether two results of one sample show the same thing, for the benchmark's gate, the A/B
 * job, the audit and tests. Imports {@code image}, {@code primitive} and {@code sample}; knows
 * nothing of engines.
 */
package io.augstream.agreement;
