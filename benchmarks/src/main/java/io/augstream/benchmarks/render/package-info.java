/** A benchmark's report as people read it: in a terminal, or as one page. Measures nothing. */
package io.augstream.benchmarks.render;
