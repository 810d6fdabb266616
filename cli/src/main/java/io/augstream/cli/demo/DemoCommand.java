package io.augstream.cli.demo;

import io.augstream.Augmenter;
import io.augstream.batch.BatchWriter;
import io.augstream.batch.Batching;
import io.augstream.batch.Entry;
import io.augstream.batch.Indexing;
import io.augstream.benchmarks.input.Scenes;
import io.augstream.benchmarks.method.WarmUp;
import io.augstream.cli.broker.LocalBroker;
import io.augstream.cli.console.CommandException;
import io.augstream.cli.console.ExitStatus;
import io.augstream.cli.console.RejectionLog;
import io.augstream.cli.console.StopSignal;
import io.augstream.cli.console.Subcommand;
import io.augstream.cli.job.RunListener;
import io.augstream.cli.option.Converters;
import io.augstream.cli.option.EngineOption;
import io.augstream.cli.option.InputOptions;
import io.augstream.cli.sheet.ContactSheet;
import io.augstream.jobs.audit.Auditor;
import io.augstream.jobs.augment.AugmentJob;
import io.augstream.jobs.augment.NamedPipeline;
import io.augstream.jobs.config.GpuAssignment;
import io.augstream.jobs.config.JobSettings;
import io.augstream.jobs.metrics.MetricsServer;
import io.augstream.jobs.status.JobStatus;
import io.augstream.jobs.worker.WorkerSettings;
import io.augstream.kafka.Topic;
import io.augstream.kafka.admin.Topics;
import io.augstream.kafka.flink.Delivery;
import io.augstream.kafka.protocol.OutputTopics;
import io.augstream.pipeline.Pipeline;
import io.augstream.pipeline.Pipelines;
import io.augstream.sample.Limits;
import io.augstream.tensor.TensorDocument;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "demo",
    description = "Runs the whole service in one process, and shows what it made and how fast.")
public final class DemoCommand extends Subcommand {
  private static final String TO = "tensors";
  private static final int GENERATED_PICTURES = 64;

  /** The records stay in memory, so only this many are taken from INPUT. */
  private static final int MOST_RECORDS = 8;

  private static final long MOST_BYTES = 128 << 20;
  private static final Duration LONGEST_WARM_UP = Duration.ofSeconds(15);
  private static final Duration FULL_LOAD = Duration.ofSeconds(5);
  private static final Duration LIGHT_LOAD = Duration.ofSeconds(3);

  /** One being worked on, one waiting, and one on its way. */
  private static final int IN_FLIGHT_PER_WORKER = 3;

  @Parameters(
      arity = "0..1",
      paramLabel = "INPUT",
      description = InputOptions.INPUT + " By default, generated pictures.")
  private @Nullable Path input;

  @Option(
      names = "--pipeline",
      paramLabel = "PIPELINE",
      description = "A pipeline file, or a preset's name (default: ${DEFAULT-VALUE}).")
  private String fileOrPreset = "imagenet-train";

  @Option(
      names = "--sheet",
      paramLabel = "FILE",
      description = "Where the contact sheet goes (default: ${DEFAULT-VALUE}).")
  private Path sheet = Path.of("augstream-demo.png");

  @Option(
      names = "--parallelism",
      paramLabel = "N",
      converter = Converters.Positive.class,
      description = "Workers (default: half the cores, and 4 at most).")
  private int workers = Math.max(1, Math.min(4, Runtime.getRuntime().availableProcessors() / 2));

  @Mixin private EngineOption engine;
  @Mixin private InputOptions inputOptions;

  private JobStatus status = new JobStatus();

  private record Results(
      WarmUp warmUp,
      DemoLoad.Measurement full,
      DemoLoad.Measurement light,
      List<TensorDocument> outputs) {}

  @Override
  public Integer call() throws IOException {
    Pipeline pipeline = Pipelines.load(fileOrPreset);
    new Augmenter(pipeline, engine.create(), Limits.DEFAULT).close();
    if (!Files.isWritable(Objects.requireNonNull(sheet.toAbsolutePath().getParent()))) {
      throw CommandException.wrongCall("can't write " + sheet + ": name another file with --sheet");
    }
    List<DemoLoad.EncodedRecord> records = records();
    Results results;

    try (StopSignal stop = StopSignal.onSignal()) {
      results = serve(pipeline, records, stop);
    }
    if (results == null) {
      return ExitStatus.INTERRUPTED;
    }
    if (results.outputs().isEmpty()) {
      throw CommandException.failed("every picture was rejected");
    }
    var contacts = new ContactSheet();
    results
        .outputs()
        .forEach(output -> contacts.add(output.id(), output.tensors(), pipeline.output()));
    contacts.write(sheet);
    summarize(pipeline, records, results);
    return ExitStatus.DONE;
  }

  private List<DemoLoad.EncodedRecord> records() throws IOException {
    List<Entry> entries =
        input == null
            ? Scenes.samples(GENERATED_PICTURES).stream().map(Entry::of).toList()
            : inputOptions.open(input).entries();
    var batching = new Batching(Batching.DEFAULT_SIZE, 0, Limits.DEFAULT, Indexing.ADD);
    List<DemoLoad.EncodedRecord> records = new ArrayList<>();
    for (List<Entry> group : batching.groups(entries, 0)) {
      if (records.size() >= MOST_RECORDS
          || records.stream().mapToLong(record -> record.value().length).sum() >= MOST_BYTES) {
        break;
      }
      batching.load(
          group,
          record ->
              records.add(new DemoLoad.EncodedRecord(BatchWriter.write(record), record.size())),
          bad -> err().println(RejectionLog.line(bad)));
    }
    if (records.isEmpty()) {
      throw CommandException.failed("every picture was rejected");
    }
    return records;
  }

  /** Null if the user stopped it. */
  private @Nullable Results serve(
      Pipeline pipeline, List<DemoLoad.EncodedRecord> records, StopSignal stop) throws IOException {
    Limits limits = Limits.DEFAULT;
    err().println("starting Kafka and Flink");
    try (var broker = LocalBroker.start(0, null, err());
        var topics = Topics.connect(broker.cluster());
        var metrics = MetricsServer.start(MetricsServer.LOOPBACK, 0)) {
      Topic from = topics.ensure("images", workers, limits, created -> {});
      OutputTopics outputs = OutputTopics.ensure(topics, TO, limits, created -> {});
      var job =
          new AugmentJob(
              List.of(NamedPipeline.of(pipeline.name(), pipeline)),
              new WorkerSettings(engine.name(), limits, Auditor.DEFAULT_RATE),
              outputs,
              Delivery.AT_LEAST_ONCE,
              new GpuAssignment(engine.gpus()));
      var settings = new JobSettings("demo", from, workers, false);
      status = settings.status().get();
      var ended = new AtomicBoolean();
      try (var flink = job.start(topics, settings, null);
          var load = new DemoLoad(topics, from, outputs.samples(), records, status, ended::get)) {
        err()
            .println(
                "Kafka is at " + broker.cluster().bootstrap() + ", metrics at " + metrics.uri());
        // Not the common pool: Flink needs that, and on two cores JDK 25 gives it one thread.
        var measuring =
            CompletableFuture.supplyAsync(
                () -> measure(load), task -> new Thread(task, "demo-load").start());
        try (var listener =
            new RunListener(TO, status, stop, err()) {
              @Override
              public boolean wantsStop() {
                return super.wantsStop() || measuring.isDone();
              }

              @Override
              public void progress(long done, long total) {}
            }) {
          flink.await(listener);
        } finally {
          ended.set(true);
          measuring.exceptionally(failure -> null).join();
        }
        return stop.requested() ? null : measuring.join();
      }
    }
  }

  private Results measure(DemoLoad load) {
    int inFlight = IN_FLIGHT_PER_WORKER * workers;
    err().println("warming up");
    // The first answer waits for the job to start, which is no part of the warm-up.
    load.drive(Duration.ZERO, 1);
    WarmUp warmUp =
        WarmUp.repeat(() -> load.drive(Duration.ofSeconds(1), inFlight), LONGEST_WARM_UP);
    err().println("measuring");
    var full = load.drive(FULL_LOAD, inFlight);
    return new Results(warmUp, full, load.drive(LIGHT_LOAD, 1), load.firstOutputs);
  }

  private void summarize(Pipeline pipeline, List<DemoLoad.EncodedRecord> records, Results results) {
    DemoLoad.Measurement full = results.full();
    out()
        .printf(
            Locale.ROOT,
            """

        %s on the %s engine: %d %s pictures, sent again and again with fresh draws

          throughput   %,.0f images/s (%,d in %.1f s, after %.0f s of warm-up%s)
          latency      %s at that load
                       %s with one record at a time
          images       %,d delivered, %,d rejected
          audits       %s
          sheet        %s

        Both figures run from sending a record of up to %d encoded images to Kafka, through Flink,
        to reading each tensor back from Kafka. Workers: %d. Cores, shared with the broker, the
        sender and the reader: %d.
        """,
            pipeline.name(),
            engine.name(),
            records.stream().mapToInt(DemoLoad.EncodedRecord::samples).sum(),
            input == null ? "generated" : "of your",
            full.imagesPerSecond(),
            full.latencies().length,
            full.seconds(),
            results.warmUp().seconds(),
            results.warmUp().settled() ? "" : ", the JIT still compiling",
            full.percentiles(),
            results.light().percentiles(),
            status.delivered.sum(),
            status.rejected.sum(),
            RunListener.audits(status),
            sheet,
            records.stream().mapToInt(DemoLoad.EncodedRecord::samples).max().orElseThrow(),
            workers,
            Runtime.getRuntime().availableProcessors());
  }
}
