/**
 * Brings a batch's sources onto the GPU. Baseline JPEGs are decoded there, a thread to each run of
 * MCUs, to exactly the window decoder's pixels. Each class here writes the jobs of one kernel, and
 * leaves all reading of the file to {@code codec.jpeg}.
 */
package io.augstream.cuda.decode;
