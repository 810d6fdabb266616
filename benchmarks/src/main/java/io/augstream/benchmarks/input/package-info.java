/** What a benchmark runs on: generated pictures or the user's, in the form that a case needs. */
package io.augstream.benchmarks.input;
