package io.augstream.sample;

import java.util.List;

/** The samples of one record, which steps may mix, and what their draws start from. */
public record Request(List<Sample> samples, long seed, long epoch) {}
