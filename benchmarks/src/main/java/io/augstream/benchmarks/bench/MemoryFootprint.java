package io.augstream.benchmarks.bench;

import org.jspecify.annotations.Nullable;

/**
 * The memory of a fresh process that ran every case on one engine and nothing else, in bytes. Null
 * where the system does not say.
 *
 * @param idleRssBytes the peak before the engine was made: the JVM and the images
 * @param deviceBytes null for an engine that uses no device
 */
public record MemoryFootprint(
    String engine,
    @Nullable Long idleRssBytes,
    @Nullable Long peakRssBytes,
    @Nullable Long deviceBytes) {}
