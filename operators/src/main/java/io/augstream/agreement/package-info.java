/** Decides whether two results of a sample show the same thing, for benchmarks and the audit. */
package io.augstream.agreement;
