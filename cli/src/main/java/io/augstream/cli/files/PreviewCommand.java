package io.augstream.cli.files;

import io.augstream.Augmenter;
import io.augstream.batch.Batching;
import io.augstream.batch.Entry;
import io.augstream.batch.ImageNames;
import io.augstream.batch.Indexing;
import io.augstream.cli.console.CommandException;
import io.augstream.cli.console.RejectionLog;
import io.augstream.cli.console.Subcommand;
import io.augstream.cli.option.BatchOptions;
import io.augstream.cli.option.Converters;
import io.augstream.cli.option.DrawOptions;
import io.augstream.cli.option.EngineOption;
import io.augstream.cli.option.InputOptions;
import io.augstream.cli.option.LimitOptions;
import io.augstream.cli.option.PipelineArgument;
import io.augstream.cli.sheet.ContactSheet;
import io.augstream.pipeline.Pipeline;
import io.augstream.sample.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "preview",
    description = "Draws a contact sheet of outputs, with their masks, boxes and keypoints.")
public final class PreviewCommand extends Subcommand {
  private static final int MOST_PICTURES = 1000;

  /** Where this many are rejected for each picture, the rest of a large input won't differ. */
  private static final int TRIES_PER_PICTURE = 50;

  @Mixin private PipelineArgument pipelineArgument;

  @Parameters(index = "1", paramLabel = "INPUT", description = InputOptions.INPUT)
  private Path input;

  @Option(
      names = {"-o", "--out"},
      paramLabel = "FILE",
      description = "The PNG to write (default: ${DEFAULT-VALUE}).")
  private Path file = Path.of("preview.png");

  @Option(
      names = "--count",
      paramLabel = "N",
      converter = Converters.Positive.class,
      description =
          "Pictures to show; a small input goes on to later epochs (default: ${DEFAULT-VALUE}).")
  private int count = 24;

  @Mixin private DrawOptions draws;
  @Mixin private EngineOption engine;
  @Mixin private InputOptions inputOptions;
  @Mixin private BatchOptions batchOptions;
  @Mixin private LimitOptions limitOptions;

  private final ContactSheet sheet = new ContactSheet();
  private final RejectionLog rejections = new RejectionLog();

  @Override
  public Integer call() throws IOException {
    if (count > MOST_PICTURES) {
      throw CommandException.wrongCall("--count can be " + MOST_PICTURES + " at most");
    }
    String name = file.toString();
    if (ImageNames.isImage(name) && !ImageNames.extension(name).equals("png")) {
      throw CommandException.wrongCall("the sheet is a PNG, so " + file + " should end in .png");
    }
    Pipeline pipeline = pipelineArgument.load();
    Batching batching = batchOptions.batching(limitOptions.limits(), Indexing.KEEP);
    try (Augmenter augmenter = new Augmenter(pipeline, engine.create(), batching.limits())) {
      List<Entry> entries = inputOptions.open(input).entries();
      int before = -1;
      for (long epoch = draws.epoch(); before < sheet.size() && sheet.size() < count; epoch++) {
        before = sheet.size();
        addEpoch(pipeline, augmenter, batching, entries, epoch);
      }
    }
    int status = rejections.show(err());
    if (sheet.size() == 0) {
      throw CommandException.failed("every sample tried was rejected, so there is nothing to show");
    }
    sheet.write(file);
    out().println("wrote " + file + ", with " + sheet.size() + " pictures");
    return status;
  }

  private void addEpoch(
      Pipeline pipeline, Augmenter augmenter, Batching batching, List<Entry> entries, long epoch) {
    boolean first = epoch == draws.epoch();
    Consumer<Outcome> keep =
        outcome -> {
          if (outcome instanceof Outcome.Augmented sample && sheet.size() < count) {
            String caption = first ? sample.id() : sample.id() + ", epoch " + epoch;
            sheet.add(caption, sample.tensors(), pipeline.output());
          } else if (outcome instanceof Outcome.Rejected rejected && first) {
            rejections.add(rejected);
          }
        };
    int tried = 0;
    for (List<Entry> group : batching.groups(entries, epoch)) {
      if (sheet.size() < count && tried < TRIES_PER_PICTURE * count) {
        tried += group.size();
        batching.load(
            group,
            record -> augmenter.process(record, draws.seed(pipeline), epoch, keep),
            keep::accept);
      }
    }
  }
}
