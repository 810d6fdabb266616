package io.augstream.benchmarks.method;

import io.augstream.sample.Sample;
import java.util.List;

/** One record's samples, and what their draws start from. */
public record Batch(List<Sample> samples, long seed, long epoch) {}
