package io.augstream.cli.bench;

import io.augstream.batch.Batching;
import io.augstream.batch.Entry;
import io.augstream.benchmarks.input.Scenes;
import io.augstream.cli.console.CommandException;
import io.augstream.cli.console.ErrorReporter;
import io.augstream.cli.option.Converters;
import io.augstream.cli.option.InputOptions;
import io.augstream.codec.ImageFiles;
import io.augstream.image.Bytes;
import io.augstream.image.EncodedImage;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Sample;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that choose a benchmark's images, which are all held in memory. */
final class BenchImages {
  private static final int GENERATED = 64;
  private static final long MOST_BYTES = 256L << 20;

  @Option(
      names = "--images",
      paramLabel = "DIR",
      description = "Images, as any INPUT (default: " + GENERATED + " generated JPEGs).")
  private @Nullable Path folder;

  @Option(
      names = "--max-images",
      paramLabel = "N",
      converter = Converters.Positive.class,
      description = "Take only the first, and 256 MiB at most (default: ${DEFAULT-VALUE}).")
  private int most = 1000;

  @Mixin private InputOptions targets;

  private boolean someRejected;

  /** The first images that can be decoded, up to the number that is needed. */
  List<Sample> load(int needed, Batching batching, PrintWriter err) throws IOException {
    int count = Math.min(needed, most);
    if (folder == null) {
      return Scenes.samples(Math.min(count, GENERATED));
    }
    List<Entry> entries = targets.open(folder).entries();
    List<Sample> samples = new ArrayList<>();
    long bytes = 0;
    for (Entry entry : entries) {
      if (samples.size() == count || bytes > MOST_BYTES) {
        err.println(
            "note: using the first " + samples.size() + " of " + entries.size() + " images");
        break;
      }
      try {
        Sample sample = entry.load(batching.limits());
        Bytes file = ((EncodedImage) sample.picture()).bytes();
        ImageFiles.decode(file, batching.limits());
        samples.add(sample);
        bytes += file.length();
      } catch (BadSampleException bad) {
        someRejected = true;
        err.println(ErrorReporter.oneLine("note: leaving out " + entry.id() + ": " + bad.reason()));
      }
    }
    if (samples.isEmpty()) {
      throw CommandException.failed("no image in " + folder + " can be read");
    }
    return samples;
  }

  boolean someRejected() {
    return someRejected;
  }
}
