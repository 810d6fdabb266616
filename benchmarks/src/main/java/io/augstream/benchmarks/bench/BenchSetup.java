package io.augstream.benchmarks.bench;

import io.augstream.benchmarks.Provenance;
import io.augstream.benchmarks.input.InputManifest;
import java.util.List;

/**
 * All that is fixed before a run starts, and all that is needed to repeat it.
 *
 * @param engines the first is the baseline
 * @param trials how many fresh processes time the cases
 * @param seconds for each arm of each case in each trial
 */
public record BenchSetup(
    List<String> engines,
    int trials,
    double seconds,
    Provenance provenance,
    List<Case> cases,
    InputManifest input) {}
