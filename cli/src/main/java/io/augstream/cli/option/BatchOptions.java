package io.augstream.cli.option;

import io.augstream.batch.Batching;
import io.augstream.batch.Indexing;
import io.augstream.sample.Limits;
import picocli.CommandLine.Option;

/** The options that decide which samples share a record, and so which may be mixed. */
public final class BatchOptions {
  @Option(
      names = "--batch-size",
      paramLabel = "N",
      converter = Converters.Positive.class,
      description = "Samples in a record, among which steps mix (default: ${DEFAULT-VALUE}).")
  private int size = Batching.DEFAULT_SIZE;

  @Option(
      names = "--shuffle-seed",
      paramLabel = "N",
      description = "Seeds the shuffle that forms records (default: 0).")
  private long seed;

  public Batching batching(Limits limits, Indexing indexing) {
    return new Batching(size, seed, limits, indexing);
  }
}
