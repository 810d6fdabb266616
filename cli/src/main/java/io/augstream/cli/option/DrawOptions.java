package io.augstream.cli.option;

import io.augstream.cli.console.CommandException;
import io.augstream.pipeline.Pipeline;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose a pipeline's random draws. */
public final class DrawOptions {
  @Option(names = "--epoch", paramLabel = "N", description = "Draw for this epoch (default: 0).")
  private long epoch;

  @Option(names = "--seed", paramLabel = "N", description = "In place of the pipeline's seed.")
  private @Nullable Long seed;

  public long epoch() {
    if (epoch < 0) {
      throw CommandException.wrongCall("--epoch counts from 0, got " + epoch);
    }
    return epoch;
  }

  public long seed(Pipeline pipeline) {
    return seed == null ? pipeline.seed() : seed;
  }
}
