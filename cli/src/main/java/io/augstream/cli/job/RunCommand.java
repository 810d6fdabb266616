package io.augstream.cli.job;

import io.augstream.Augmenter;
import io.augstream.cli.broker.LocalBrokerOption;
import io.augstream.cli.console.CommandException;
import io.augstream.cli.console.StopSignal;
import io.augstream.cli.option.EngineOption;
import io.augstream.cli.option.LimitOptions;
import io.augstream.cli.topic.BootstrapOption;
import io.augstream.jobs.audit.Auditor;
import io.augstream.jobs.augment.AugmentJob;
import io.augstream.jobs.augment.NamedPipeline;
import io.augstream.jobs.cluster.ClusterJob;
import io.augstream.jobs.config.GpuAssignment;
import io.augstream.jobs.config.JobSettings;
import io.augstream.jobs.metrics.MetricsServer;
import io.augstream.jobs.state.StateFolder;
import io.augstream.jobs.status.JobStatus;
import io.augstream.jobs.worker.WorkerSettings;
import io.augstream.kafka.Topic;
import io.augstream.kafka.admin.Topics;
import io.augstream.kafka.client.JobLock;
import io.augstream.kafka.flink.Delivery;
import io.augstream.kafka.flink.KafkaConnectors;
import io.augstream.kafka.protocol.OutputTopics;
import io.augstream.pipeline.Pipeline;
import io.augstream.pipeline.Pipelines;
import io.augstream.sample.Limits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "run",
    description = "Augments the images of one Kafka topic into another, on Flink.")
public final class RunCommand extends JobCommand {

  @Parameters(
      arity = "1..*",
      paramLabel = "[NAME=]PIPELINE",
      description =
          "Pipeline files or presets. A record's `pipeline` header chooses one by name; the first"
              + " is the default.")
  private List<String> pipelines;

  @Option(
      names = "--to",
      paramLabel = "TOPIC",
      description = "The output topic (default: FROM.out).")
  private @Nullable String givenTo;

  @Mixin private JobOptions options;

  @Option(
      names = "--state",
      paramLabel = "DIR",
      description =
          "Keep checkpoints here, and start where the last run ended, finished or killed.")
  private @Nullable Path state;

  @Option(
      names = "--exactly-once",
      description = "Write in transactions, so that a failure repeats no output.")
  private boolean exactlyOnce;

  @Option(
      names = "--audit-rate",
      paramLabel = "R",
      description =
          "The share of outputs to check on the other engine (default: ${DEFAULT-VALUE}).")
  private double auditRate = Auditor.DEFAULT_RATE;

  @Mixin private EngineOption engine;
  @Mixin private BootstrapOption bootstrap;
  @Mixin private LocalBrokerOption ownBroker;
  @Mixin private LimitOptions limitOptions;

  @Override
  public Integer call() throws IOException {
    Limits limits = limitOptions.limits();
    List<NamedPipeline> named = load();
    // An engine that can't run here says so now, not in a worker.
    named.forEach(pipeline -> new Augmenter(pipeline.parse(), engine.create(), limits).close());
    // Signals are caught first, so that an early one still deletes a temporary broker's topics.
    try (StopSignal stop = StopSignal.onSignal();
        MetricsServer metrics = options.serveMetrics();
        var kafka = ownBroker.connect(bootstrap, state, err())) {
      Topics topics = kafka.topics();
      options.prepareInput(kafka, ownBroker.defaultWorkers(), limits, err());
      Topic from = options.input(topics, limits, err());
      try (StateFolder folder = openState(from)) {
        JobLock.checkFree(topics, name());
        AugmentJob job = job(topics, named, engine.name());
        boolean resumes = folder != null && folder.newest().isPresent();
        if (exactlyOnce
            && folder != null
            && folder.wasAbandonedFor(KafkaConnectors.TRANSACTION_TIMEOUT)) {
          err()
              .printf(
                  "note: the last run ended without a clean stop over %s minutes ago, so the broker aborts its open transactions, and %s may lack the outputs of its last second%n",
                  KafkaConnectors.TRANSACTION_TIMEOUT.toMinutes(), to());
        }
        err()
            .printf(
                "reading %s from %s; metrics are at %s%n",
                from.name(),
                resumes ? "where the last run ended" : options.beginning(),
                metrics.uri());
        JobSettings settings = options.settings(name(), from, ownBroker.defaultWorkers());
        return run(topics, settings.withLock(), folder, job, stop);
      }
    }
  }

  @Override
  public ClusterJob forCluster() throws IOException {
    List<NamedPipeline> named = load();
    String engineName = JobOptions.knownEngine(engine.given());
    try (Topics topics = bootstrap.connect()) {
      Topic from = options.input(topics, limitOptions.limits(), err());
      // It takes no lock itself: its workers commit offsets, which a group with a member refuses.
      JobLock.checkFree(topics, name());
      AugmentJob job = job(topics, named, engineName);
      JobSettings settings = options.settings(name(), from, ClusterJob.CONFIGURED);
      return options.forCluster(
          topics, settings, records -> job.attach(records, topics.cluster(), settings));
    }
  }

  private AugmentJob job(Topics topics, List<NamedPipeline> named, String engineName)
      throws IOException {
    Limits limits = limitOptions.limits();
    OutputTopics outputs = OutputTopics.ensure(topics, to(), limits, err()::println);
    return new AugmentJob(
        named,
        new WorkerSettings(engineName, limits, auditRate),
        outputs,
        delivery(),
        new GpuAssignment(engine.gpus()));
  }

  private String name() {
    return AugmentJob.name(options.from(), to());
  }

  private String to() {
    return givenTo == null ? options.from() + ".out" : givenTo;
  }

  private Delivery delivery() {
    return exactlyOnce ? Delivery.EXACTLY_ONCE : Delivery.AT_LEAST_ONCE;
  }

  private int run(
      Topics topics,
      JobSettings settings,
      @Nullable StateFolder folder,
      AugmentJob job,
      StopSignal stop)
      throws IOException {
    boolean reachedEnd;
    JobStatus status = settings.status().get();
    try (var listener = new RunListener(to(), status, stop, err());
        var flink = job.start(topics, settings, folder)) {
      reachedEnd = flink.await(listener);
    }
    var line = new StringBuilder(reachedEnd ? "wrote " : "stopped after writing ");
    line.append(status.delivered).append(" images to ").append(to());
    if (status.rejected.sum() > 0) {
      line.append("; %s rejected, listed in %s".formatted(status.rejected, Topic.rejectedOf(to())));
    }
    if (status.skipped.sum() > 0) {
      line.append("; %s records skipped as too old".formatted(status.skipped));
    }
    if (status.expired.sum() > 0) {
      line.append(
          "; %s records were deleted from %s unread".formatted(status.expired, options.from()));
    }
    out().println(line + "; audits: " + RunListener.audits(status));
    return options.exitStatus(reachedEnd);
  }

  private void checkOptions() {
    if (!(auditRate >= 0 && auditRate <= 1)) {
      throw CommandException.wrongCall("--audit-rate is a share from 0 to 1, got " + auditRate);
    }
    if (List.of(to(), Topic.rejectedOf(to()), Topic.auditOf(to())).contains(options.from())) {
      throw CommandException.wrongCall(
          "the job would read its own output from " + options.from() + ": choose another --to");
    }
  }

  private List<NamedPipeline> load() {
    checkOptions();
    Map<String, NamedPipeline> byName = new LinkedHashMap<>();
    for (String argument : pipelines) {
      // A file's own name may hold the sign.
      int sign = Files.exists(Path.of(argument)) ? -1 : argument.indexOf('=');
      Pipeline pipeline = Pipelines.load(argument.substring(sign + 1));
      String name = sign > 0 ? argument.substring(0, sign) : pipeline.name();
      if (byName.put(name, NamedPipeline.of(name, pipeline)) != null) {
        throw CommandException.wrongCall(
            "two pipelines are called '" + name + "': name them apart, as in NAME=PIPELINE");
      }
    }
    return List.copyOf(byName.values());
  }

  private @Nullable StateFolder openState(Topic from) throws IOException {
    if (state == null) {
      return null;
    }
    // Offsets mean nothing in another topic of the same name, and a killed run's open transactions
    // can be finished only by a job that writes the same way.
    Map<String, String> job = new LinkedHashMap<>();
    job.put("input", from.name());
    job.put("input topic id", from.id());
    job.put("output", to());
    job.put("delivery", delivery().label());
    return StateFolder.open(state, job);
  }
}
