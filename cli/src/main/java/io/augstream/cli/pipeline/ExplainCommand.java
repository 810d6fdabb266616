package io.augstream.cli.pipeline;

import io.augstream.Augmenter;
import io.augstream.Engines;
import io.augstream.batch.Batching;
import io.augstream.batch.Entry;
import io.augstream.batch.Indexing;
import io.augstream.cli.console.CommandException;
import io.augstream.cli.console.ExitStatus;
import io.augstream.cli.console.Subcommand;
import io.augstream.cli.option.BatchOptions;
import io.augstream.cli.option.DrawOptions;
import io.augstream.cli.option.InputOptions;
import io.augstream.cli.option.LimitOptions;
import io.augstream.cli.option.PipelineArgument;
import io.augstream.codec.ImageFiles;
import io.augstream.image.EncodedImage;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.pipeline.Pipeline;
import io.augstream.sample.Outcome;
import io.augstream.sample.Sample;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "explain", description = "Prints one sample's draws, and their fused plan.")
public final class ExplainCommand extends Subcommand {
  /** ImageNet's commonest. */
  private static final Size BLANK_SIZE = new Size(500, 375);

  @Mixin private PipelineArgument pipelineArgument;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "INPUT",
      description = InputOptions.INPUT + " Default: a blank 500 x 375 JPEG.")
  private @Nullable Path input;

  @Option(names = "--id", paramLabel = "ID", description = "The sample (default: the first).")
  private @Nullable String id;

  @Mixin private DrawOptions draws;
  @Mixin private InputOptions inputOptions;
  @Mixin private BatchOptions batchOptions;
  @Mixin private LimitOptions limitOptions;

  @Override
  public Integer call() throws IOException {
    Pipeline pipeline = pipelineArgument.load();
    Batching batching = batchOptions.batching(limitOptions.limits(), Indexing.KEEP);
    List<Entry> entries = entries();
    String wanted = id == null ? entries.get(0).id() : id;
    List<Sample> record = recordOf(wanted, entries, batching);
    int position = record.stream().map(Sample::id).toList().indexOf(wanted);
    long seed = draws.seed(pipeline);
    try (Augmenter augmenter =
        new Augmenter(pipeline, Engines.create("fused"), batching.limits())) {
      Outcome outcome = augmenter.replay(record, position, seed, draws.epoch());
      if (outcome instanceof Outcome.Rejected rejected) {
        throw rejection(rejected);
      }
      new Explanation(pipeline, (Outcome.Augmented) outcome, batching.limits())
          .lines(seed, draws.epoch())
          .forEach(out()::println);
    }
    return ExitStatus.DONE;
  }

  private List<Entry> entries() throws IOException {
    if (input != null) {
      return inputOptions.open(input).entries();
    }
    byte[] jpeg = ImageFiles.jpeg(RgbImage.black(BLANK_SIZE), 90);
    return List.of(Entry.of(Sample.of("blank.jpg", EncodedImage.of(jpeg))));
  }

  /** The record that {@code apply} would form around the sample, since its partners are there. */
  private List<Sample> recordOf(String wanted, List<Entry> entries, Batching batching) {
    List<List<Sample>> records = new ArrayList<>();
    for (List<Entry> group : batching.groups(entries, draws.epoch())) {
      if (records.isEmpty() && group.stream().map(Entry::id).anyMatch(wanted::equals)) {
        batching.load(
            group,
            record -> {
              if (record.stream().map(Sample::id).anyMatch(wanted::equals)) {
                records.add(record);
              }
            },
            rejected -> {
              if (rejected.id().equals(wanted)) {
                throw rejection(rejected);
              }
            });
      }
    }
    if (records.isEmpty()) {
      throw CommandException.wrongCall(
          "the input has no sample '" + wanted + "'; its first is '" + entries.get(0).id() + "'");
    }
    return records.get(0);
  }

  private static CommandException rejection(Outcome.Rejected rejected) {
    return CommandException.failed(rejected.id() + " is rejected: " + rejected.reason());
  }
}
