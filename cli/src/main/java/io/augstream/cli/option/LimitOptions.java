package io.augstream.cli.option;

import io.augstream.cli.console.CommandException;
import io.augstream.sample.Limits;
import picocli.CommandLine.Option;

/** The options that bound what one sample may cost. */
public final class LimitOptions {
  /** Three bytes for each still fit one Java array. */
  private static final long MOST_PIXELS = 700_000_000;

  @Option(
      names = "--max-pixels",
      paramLabel = "N",
      converter = Converters.Positive.class,
      description = "Reject a picture with more pixels (default: ${DEFAULT-VALUE}).")
  private int pixels = Math.toIntExact(Limits.DEFAULT.pixels());

  @Option(
      names = "--max-record-bytes",
      paramLabel = "N",
      converter = Converters.Positive.class,
      description = "The largest record, in or out (default: ${DEFAULT-VALUE}).")
  private int recordBytes = Limits.DEFAULT.recordBytes();

  public Limits limits() {
    if (pixels > MOST_PIXELS) {
      throw CommandException.wrongCall("--max-pixels can be " + MOST_PIXELS + " at most");
    }
    return new Limits(pixels, recordBytes);
  }
}
