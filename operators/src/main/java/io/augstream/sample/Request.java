package io.augstream.sample;

import java.util.List;

/** One record's samples, and what their draws start from. */
public record Request(List<Sample> samples, long seed, long epoch) {}
