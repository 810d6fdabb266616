package io.augstream.cli.files;

import io.augstream.batch.Batching;
import io.augstream.batch.Entry;
import io.augstream.batch.Indexing;
import io.augstream.batch.PackFolder;
import io.augstream.batch.ShardIndex;
import io.augstream.batch.ShardWriter;
import io.augstream.cli.console.ExitStatus;
import io.augstream.cli.console.ProgressDisplay;
import io.augstream.cli.console.RejectionLog;
import io.augstream.cli.console.StopSignal;
import io.augstream.cli.console.Subcommand;
import io.augstream.cli.option.Converters;
import io.augstream.cli.option.InputOptions;
import io.augstream.cli.option.LimitOptions;
import io.augstream.cli.option.ThreadsOption;
import io.augstream.codec.ImageHeader;
import io.augstream.codec.ImageHeaders;
import io.augstream.codec.WholeDecoder;
import io.augstream.dataset.Dataset;
import io.augstream.image.EncodedImage;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Outcome;
import io.augstream.sample.Sample;
import io.augstream.targets.TargetRules;
import io.augstream.targets.Targets;
import io.augstream.tensor.OutputFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "pack", description = "Writes shuffled WebDataset shards, with seek indexes.")
public final class PackCommand extends Subcommand {
  /** Samples that a thread takes at a time: enough to outweigh the handing over of tiny ones. */
  private static final int CHUNK = 8;

  @Parameters(index = "0", paramLabel = "INPUT", description = InputOptions.INPUT)
  private Path input;

  @Parameters(
      index = "1",
      paramLabel = "OUT_DIR",
      description = "Must hold no shards, but for those of an unfinished pack.")
  private Path outDir;

  @Option(
      names = "--shard-size",
      paramLabel = "N",
      converter = Converters.Positive.class,
      description = "Samples in a shard (default: ${DEFAULT-VALUE}).")
  private int shardSize = 1000;

  @Mixin private ThreadsOption threads;
  @Mixin private InputOptions inputOptions;
  @Mixin private LimitOptions limitOptions;

  private final RejectionLog rejections = new RejectionLog();

  @Override
  public Integer call() throws IOException, InterruptedException, ExecutionException {
    Batching batching = new Batching(CHUNK, 0, limitOptions.limits(), Indexing.ADD);
    PackFolder.refuseShards(outDir);
    Dataset dataset = inputOptions.open(input, outDir, true);
    try (OutputFolder folder = OutputFolder.open(outDir);
        StopSignal stop = StopSignal.onSignal();
        PackFolder pack = PackFolder.begin(outDir, dataset.classes());
        ShardWriter shards = new ShardWriter(outDir, shardSize)) {
      try (ProgressDisplay progress =
          ProgressDisplay.start("pack", dataset.entries().size(), err())) {
        threads.inOrder(
            batching.groups(dataset.entries(), 0),
            stop,
            chunk -> loadChecked(chunk, batching, progress),
            shards::add);
      }
      int status = rejections.show(err());
      String rejected = rejections.save(folder);
      if (stop.requested()) {
        out().println("stopped early: " + outDir + " is unfinished until pack is run again");
        return ExitStatus.INTERRUPTED;
      }
      List<ShardIndex> written = shards.finish();
      pack.finish(written);
      String packed =
          "packed %s samples, %s with a seek index".formatted(shards.samples(), shards.indexed());
      String count = written.size() + (written.size() == 1 ? " shard" : " shards");
      out().println(packed + ", into " + count + " in " + outDir + rejected);
      return status;
    }
  }

  /** Indexing reads a JPEG to its end; any other image, and a mask, is decoded as a check. */
  private List<Sample> loadChecked(List<Entry> chunk, Batching batching, ProgressDisplay progress) {
    List<Sample> loaded = new ArrayList<>();
    batching.load(chunk, loaded::addAll, rejections::add);
    List<Sample> whole = new ArrayList<>();
    try (WholeDecoder decoder = new WholeDecoder()) {
      for (Sample sample : loaded) {
        EncodedImage image = (EncodedImage) sample.picture();
        try {
          ImageHeader header = ImageHeaders.read(image.bytes(), batching.limits());
          if (image.seekIndex() == null) {
            decoder.check(image.bytes(), header);
          }
          Targets.of(sample.annotations(), header, TargetRules.DEFAULT, batching.limits());
          whole.add(sample);
        } catch (BadSampleException bad) {
          rejections.add(new Outcome.Rejected(sample.id(), bad));
        }
      }
    }
    progress.advance(chunk.size());
    return whole;
  }
}
