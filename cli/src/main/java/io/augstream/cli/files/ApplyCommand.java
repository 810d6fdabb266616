package io.augstream.cli.files;

import io.augstream.batch.Batching;
import io.augstream.batch.Entry;
import io.augstream.batch.Indexing;
import io.augstream.cli.console.ExitStatus;
import io.augstream.cli.console.ProgressDisplay;
import io.augstream.cli.console.RejectionLog;
import io.augstream.cli.console.StopSignal;
import io.augstream.cli.console.Subcommand;
import io.augstream.cli.option.BatchOptions;
import io.augstream.cli.option.Converters;
import io.augstream.cli.option.DrawOptions;
import io.augstream.cli.option.EngineOption;
import io.augstream.cli.option.InputOptions;
import io.augstream.cli.option.LimitOptions;
import io.augstream.cli.option.PipelineArgument;
import io.augstream.cli.option.ThreadsOption;
import io.augstream.engine.Engine;
import io.augstream.jobs.worker.Worker;
import io.augstream.jobs.worker.WorkerSettings;
import io.augstream.pipeline.Pipeline;
import io.augstream.sample.Output;
import io.augstream.sample.Request;
import io.augstream.tensor.DocumentWriter;
import io.augstream.tensor.OutputFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "apply", description = "Augments files into a folder, with no Kafka or Flink.")
public final class ApplyCommand extends Subcommand {
  enum Format {
    SAFETENSORS,
    PNG
  }

  @Mixin private PipelineArgument pipelineArgument;

  @Parameters(index = "1", paramLabel = "INPUT", description = InputOptions.INPUT)
  private Path input;

  @Parameters(index = "2", paramLabel = "OUT_DIR", description = "Gets a file for each sample.")
  private Path outDir;

  @Mixin private DrawOptions draws;

  @Option(
      names = "--epochs",
      paramLabel = "N",
      converter = Converters.Positive.class,
      description = "Make this many epochs from --epoch on, each in a subfolder (default: 1).")
  private int epochs = 1;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "safetensors (the default), or png for the pictures and class masks alone.")
  private Format format = Format.SAFETENSORS;

  @Mixin private ThreadsOption threads;
  @Mixin private EngineOption engine;
  @Mixin private InputOptions inputOptions;
  @Mixin private BatchOptions batchOptions;
  @Mixin private LimitOptions limitOptions;

  private final RejectionLog rejections = new RejectionLog();
  private final AtomicLong written = new AtomicLong();

  @Override
  public Integer call() throws IOException, InterruptedException, ExecutionException {
    Pipeline pipeline = pipelineArgument.load();
    Batching batching = batchOptions.batching(limitOptions.limits(), Indexing.KEEP);
    long first = draws.epoch();
    Output output = pipeline.output();
    boolean wholeRecords;
    try (Engine probe = engine.create()) {
      wholeRecords = probe.batchSize() > 1 || pipeline.mixes();
    }
    List<Entry> entries = inputOptions.open(input, outDir, false).entries();
    try (OutputFolder folder = OutputFolder.open(outDir);
        StopSignal stop = StopSignal.onSignal()) {
      try (ProgressDisplay progress =
          ProgressDisplay.start("apply", (long) epochs * entries.size(), err())) {
        for (int i = 0; i < epochs && !stop.requested(); i++) {
          long epoch = first + i;
          Long subfolder = epochs == 1 ? null : epoch;
          threads.share(
              ApplyTask.divide(batching.groups(entries, epoch), wholeRecords),
              stop,
              tasks -> {
                var documents =
                    format == Format.PNG ? null : new DocumentWriter(pipeline, batching.limits());
                var sink =
                    new FolderSink(
                        folder, subfolder, output, documents, written, rejections, progress);
                work(pipeline, batching, epoch, tasks, sink, stop);
              });
        }
      }
      int status = rejections.show(err());
      if (folder.numbered() > 0) {
        err()
            .println(
                "note: "
                    + folder.numbered()
                    + " files are named ID~2 and so on, since a different sample has their name");
      }
      String summary = "wrote " + written + " samples to " + outDir + rejections.save(folder);
      out().println((stop.requested() ? "stopped early: " : "") + summary);
      return stop.requested() ? ExitStatus.INTERRUPTED : status;
    }
  }

  /** One thread's part of an epoch. Its worker audits nothing. */
  private void work(
      Pipeline pipeline,
      Batching batching,
      long epoch,
      Supplier<@Nullable ApplyTask> tasks,
      FolderSink sink,
      StopSignal stop) {
    long seed = draws.seed(pipeline);
    var settings = new WorkerSettings(engine.given(), batching.limits(), 0);
    try (Worker worker = new Worker(pipeline.name(), pipeline, settings, engine.nextGpu())) {
      for (ApplyTask task; (task = tasks.get()) != null; ) {
        for (int i = 0; i < task.groups().size() && !stop.requested(); i++) {
          batching.load(
              task.groups().get(i),
              record -> worker.answer(new Request(record, seed, epoch), sink.memory(), sink),
              sink::reject);
        }
      }
    }
  }
}
