/**
 * What a step is made of: its declaration, its source of randomness and its view of the canvas.
 * Imports {@code image}, {@code primitive} and {@code sample}; knows nothing of engines.
 */
package io.augstream.step;
