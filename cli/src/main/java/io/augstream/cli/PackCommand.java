package io.augstream.cli;

import io.augstream.batch.BatchWriter;
import io.augstream.batch.Batching;
import io.augstream.batch.Entry;
import io.augstream.batch.Indexing;
import io.augstream.codec.ImageFiles;
import io.augstream.codec.ImageHeaders;
import io.augstream.dataset.Dataset;
import io.augstream.image.EncodedImage;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Outcome;
import io.augstream.sample.Sample;
import io.augstream.tensor.OutputFolder;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "pack", description = "Writes shuffled WebDataset shards, with seek indexes.")
final class PackCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(index = "0", paramLabel = "INPUT", description = InputOptions.INPUT)
  private Path input;

  @Parameters(index = "1", paramLabel = "OUT_DIR", description = "Must hold no shards yet.")
  private Path outDir;

  @Option(
      names = "--shard-size",
      paramLabel = "N",
      converter = Positive.class,
      description = "Samples in a shard (default: ${DEFAULT-VALUE}).")
  private int shardSize = 1000;

  @Mixin private ThreadsOption threads;
  @Mixin private InputOptions inputOptions;
  @Mixin private LimitOptions limitOptions;

  private final RejectionLog rejections = new RejectionLog();
  private final AtomicLong shards = new AtomicLong();
  private final AtomicLong samples = new AtomicLong();
  private final AtomicLong indexed = new AtomicLong();

  @Override
  public Integer call() throws IOException, InterruptedException, ExecutionException {
    PrintWriter err = spec.commandLine().getErr();
    Batching batching = new Batching(shardSize, 0, limitOptions.limits(), Indexing.ADD);
    refuseEarlierShards();
    Dataset dataset = inputOptions.open(input, outDir, err);
    List<List<Entry>> groups = batching.groups(dataset.entries(), 0);
    try (OutputFolder folder = OutputFolder.open(outDir);
        Stop stop = Stop.onSignal()) {
      if (!dataset.classes().isEmpty()) {
        Files.write(outDir.resolve("classes.txt"), dataset.classes());
      }
      try (Progress progress = Progress.start("pack", dataset.entries().size(), err)) {
        threads.share(
            IntStream.range(0, groups.size()).boxed().toList(),
            stop,
            numbers -> {
              for (Integer number; (number = numbers.get()) != null; ) {
                writeShard(number, groups.get(number), batching, progress, stop);
              }
            });
      }
      int status = rejections.show(err);
      spec.commandLine()
          .getOut()
          .printf(
              Locale.ROOT,
              "%spacked %d samples, %d with a seek index, into %d shard%s in %s%s%n",
              stop.requested() ? "stopped early: " : "",
              samples.get(),
              indexed.get(),
              shards.get(),
              shards.get() == 1 ? "" : "s",
              outDir,
              rejections.save(folder));
      return stop.requested() ? ExitStatus.INTERRUPTED : status;
    }
  }

  /** Old shards among the new would be read as part of the dataset, and may be the input itself. */
  private void refuseEarlierShards() throws IOException {
    if (Files.isDirectory(outDir)) {
      try (Stream<Path> files = Files.list(outDir)) {
        if (files.anyMatch(file -> file.toString().endsWith(".tar"))) {
          throw CommandException.wrongCall(
              outDir + " holds shards already; remove them, or name another folder");
        }
      }
    }
  }

  /** The shard appears under its name only once it is whole. */
  private void writeShard(
      int number, List<Entry> entries, Batching batching, Progress progress, Stop stop)
      throws IOException {
    String name = String.format(Locale.ROOT, "shard-%06d.tar", number);
    Path draft = outDir.resolve("." + name + ".draft");
    int count = 0;
    int withIndex = 0;
    try {
      try (OutputStream out = Files.newOutputStream(draft)) {
        for (Entry entry : entries) {
          if (stop.requested()) {
            return;
          }
          Sample sample = loadChecked(entry, batching);
          if (sample != null) {
            out.write(BatchWriter.members(List.of(sample), (long) number * shardSize + count++));
            withIndex += ((EncodedImage) sample.picture()).seekIndex() == null ? 0 : 1;
          }
          progress.advance(1);
        }
        out.write(new byte[BatchWriter.END_BYTES]);
      }
      if (count > 0) {
        Files.move(draft, outDir.resolve(name));
        shards.incrementAndGet();
        samples.addAndGet(count);
        indexed.addAndGet(withIndex);
      }
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** Null if rejected. Indexing reads a JPEG to its end; any other image is decoded as a check. */
  private @Nullable Sample loadChecked(Entry entry, Batching batching) {
    List<Sample> loaded = new ArrayList<>(1);
    batching.load(List.of(entry), loaded::addAll, rejections::add);
    if (loaded.isEmpty()) {
      return null;
    }
    EncodedImage image = (EncodedImage) loaded.get(0).picture();
    try {
      ImageHeaders.read(image.bytes(), batching.limits());
      if (image.seekIndex() == null) {
        ImageFiles.decode(image.bytes(), batching.limits());
      }
      return loaded.get(0);
    } catch (BadSampleException bad) {
      rejections.add(new Outcome.Rejected(entry.id(), bad));
      return null;
    }
  }
}
