/**
 * What a benchmark runs on: generated pictures, the user's images in the form that a case needs,
 * and their manifest. Imports operators and connectors.
 */
package io.augstream.benchmarks.input;
