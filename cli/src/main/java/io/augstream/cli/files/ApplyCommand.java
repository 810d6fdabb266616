package io.augstream.cli.files;

import io.augstream.Augmenter;
import io.augstream.batch.Batching;
import io.augstream.batch.Entry;
import io.augstream.batch.Indexing;
import io.augstream.cli.console.ExitStatus;
import io.augstream.cli.console.ProgressDisplay;
import io.augstream.cli.console.RejectionLog;
import io.augstream.cli.console.StopSignal;
import io.augstream.cli.option.BatchOptions;
import io.augstream.cli.option.DrawOptions;
import io.augstream.cli.option.EngineOption;
import io.augstream.cli.option.InputOptions;
import io.augstream.cli.option.LimitOptions;
import io.augstream.cli.option.PipelineArgument;
import io.augstream.cli.option.PositiveConverter;
import io.augstream.cli.option.ThreadsOption;
import io.augstream.engine.Engine;
import io.augstream.pipeline.Pipeline;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Outcome;
import io.augstream.step.Step;
import io.augstream.tensor.DocumentWriter;
import io.augstream.tensor.OutputFolder;
import io.augstream.tensor.SpareArrays;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "apply", description = "Augments files into a folder, with no Kafka or Flink.")
public final class ApplyCommand implements Callable<Integer> {
  enum Format {
    SAFETENSORS,
    PNG
  }

  @Spec private CommandSpec spec;
  @Mixin private PipelineArgument pipelineArgument;

  @Parameters(index = "1", paramLabel = "INPUT", description = InputOptions.INPUT)
  private Path input;

  @Parameters(index = "2", paramLabel = "OUT_DIR", description = "Gets a file for each sample.")
  private Path outDir;

  @Mixin private DrawOptions draws;

  @Option(
      names = "--epochs",
      paramLabel = "N",
      converter = PositiveConverter.class,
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
  private boolean takesBatches;

  @Override
  public Integer call() throws IOException, InterruptedException, ExecutionException {
    PrintWriter err = spec.commandLine().getErr();
    Pipeline pipeline = pipelineArgument.load();
    Batching batching = batchOptions.batching(limitOptions.limits(), Indexing.KEEP);
    long first = draws.epoch();
    try (Engine probe = engine.create()) {
      takesBatches = probe.batchSize() > 1;
    }
    List<Entry> entries = inputOptions.open(input, outDir, false).entries();
    try (OutputFolder folder = OutputFolder.open(outDir);
        StopSignal stop = StopSignal.onSignal()) {
      try (ProgressDisplay progress =
          ProgressDisplay.start("apply", (long) epochs * entries.size(), err)) {
        for (int i = 0; i < epochs && !stop.requested(); i++) {
          Epoch epoch = new Epoch(pipeline, batching, first + i, folder, progress);
          threads.share(epoch.tasks(entries), stop, tasks -> epoch.work(tasks, stop));
        }
      }
      int status = rejections.show(err);
      if (folder.numbered() > 0) {
        err.println(
            "note: "
                + folder.numbered()
                + " files are named ID~2 and so on, since a different sample has their name");
      }
      String summary = "wrote " + written + " samples to " + outDir + rejections.save(folder);
      spec.commandLine().getOut().println((stop.requested() ? "stopped early: " : "") + summary);
      return stop.requested() ? ExitStatus.INTERRUPTED : status;
    }
  }

  /** One pass over the input. */
  private final class Epoch {
    private final Pipeline pipeline;
    private final Batching batching;
    private final long number;
    private final OutputFolder folder;
    private final ProgressDisplay progress;
    private final DocumentWriter writer;

    Epoch(
        Pipeline pipeline,
        Batching batching,
        long number,
        OutputFolder folder,
        ProgressDisplay progress) {
      this.pipeline = pipeline;
      this.batching = batching;
      this.number = number;
      this.folder = folder;
      this.progress = progress;
      writer = new DocumentWriter(pipeline, batching.limits());
    }

    /**
     * Lists of groups, each for one thread to take in order. Where no step mixes, records change
     * nothing, and single samples share out more evenly among CPU engines. Samples that share an id
     * go to one thread, so that each gets the same file name on every run.
     */
    List<List<List<Entry>>> tasks(List<Entry> entries) {
      List<List<Entry>> groups = batching.groups(entries, number);
      if (!takesBatches && pipeline.steps().stream().noneMatch(Step::takesPartners)) {
        groups = groups.stream().flatMap(List::stream).map(List::of).toList();
      }
      Set<String> seen = new HashSet<>();
      Set<String> shared =
          entries.stream().map(Entry::id).filter(id -> !seen.add(id)).collect(Collectors.toSet());
      List<List<Entry>> inTurn = new ArrayList<>();
      List<List<List<Entry>>> tasks = new ArrayList<>(List.of(inTurn));
      for (List<Entry> group : groups) {
        if (group.stream().map(Entry::id).anyMatch(shared::contains)) {
          inTurn.add(group);
        } else {
          tasks.add(List.of(group));
        }
      }
      return tasks;
    }

    void work(Supplier<@Nullable List<List<Entry>>> tasks, StopSignal stop) {
      long seed = draws.seed(pipeline);
      SpareArrays documents = new SpareArrays();
      Consumer<Outcome> keep = outcome -> keep(outcome, documents);
      try (Augmenter augmenter = new Augmenter(pipeline, engine.create(), batching.limits())) {
        for (List<List<Entry>> task; (task = tasks.get()) != null; ) {
          for (int i = 0; i < task.size() && !stop.requested(); i++) {
            batching.load(
                task.get(i), record -> augmenter.process(record, seed, number, keep), keep::accept);
          }
        }
      }
    }

    private void keep(Outcome outcome, SpareArrays documents) {
      if (outcome instanceof Outcome.Rejected rejected) {
        rejections.add(rejected);
      } else {
        try {
          write((Outcome.Augmented) outcome, documents);
          written.incrementAndGet();
        } catch (BadSampleException tooLarge) {
          rejections.add(new Outcome.Rejected(outcome.id(), tooLarge));
        } catch (IOException failure) {
          throw new UncheckedIOException(failure);
        }
      }
      progress.advance(1);
    }

    private void write(Outcome.Augmented sample, SpareArrays documents) throws IOException {
      if (format == Format.PNG) {
        String name = epochs == 1 ? sample.id() : number + "/" + sample.id();
        PngWriter.write(folder, name, sample, pipeline.output());
      } else if (epochs == 1) {
        folder.write(sample.id(), writer.write(sample, number, documents));
      } else {
        folder.write(number, sample.id(), writer.write(sample, number, documents));
      }
    }
  }
}
