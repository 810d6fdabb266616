package io.augstream.cli.job;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.augstream.benchmarks.Provenance;
import io.augstream.benchmarks.statistics.Ratio;
import io.augstream.cli.bench.ReportSetup;
import io.augstream.cli.console.CommandException;
import io.augstream.cli.console.ErrorReporter;
import io.augstream.cli.console.StopSignal;
import io.augstream.cli.option.EngineOption;
import io.augstream.cli.option.GpuOption;
import io.augstream.cli.option.LimitOptions;
import io.augstream.cli.option.PipelineArgument;
import io.augstream.cli.topic.BootstrapOption;
import io.augstream.jobs.ab.AbJob;
import io.augstream.jobs.ab.AbSummary;
import io.augstream.jobs.ab.ArmSpec;
import io.augstream.jobs.cluster.ClusterJob;
import io.augstream.jobs.config.GpuAssignment;
import io.augstream.jobs.config.JobSettings;
import io.augstream.jobs.local.JobListener;
import io.augstream.jobs.local.LocalJob;
import io.augstream.jobs.metrics.MetricsServer;
import io.augstream.kafka.Topic;
import io.augstream.kafka.admin.Topics;
import io.augstream.pipeline.Pipeline;
import io.augstream.pipeline.Pipelines;
import io.augstream.report.Reports;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "ab", description = "Compares two engines or two pipelines on a topic's records.")
public final class AbCommand extends JobCommand {
  /** Short enough that Ctrl-C during the warm-up still stops the job cleanly. */
  private static final Duration WARM_UP_LIMIT = Duration.ofSeconds(15);

  private static final Duration UPDATE_PERIOD = Duration.ofSeconds(10);

  @Mixin private PipelineArgument pipeline;

  @Option(
      names = "--a",
      paramLabel = "ENGINE",
      description = "The baseline (default: ${DEFAULT-VALUE}).")
  private String engineA = "native";

  @Option(
      names = "--b",
      paramLabel = "ENGINE",
      description = "What is judged (default: ${DEFAULT-VALUE}).")
  private String engineB = "fused";

  @Option(
      names = "--b-pipeline",
      paramLabel = "PIPELINE",
      description = "Another pipeline for b. The outputs need not agree then.")
  private @Nullable String pipelineB;

  @Option(
      names = "--json",
      paramLabel = "FILE",
      description = "Write the result when the job ends.")
  private @Nullable Path json;

  @Mixin private GpuOption gpus;
  @Mixin private JobOptions job;
  @Mixin private BootstrapOption bootstrap;
  @Mixin private LimitOptions limits;

  @Override
  public Integer call() throws IOException {
    AbJob comparison = comparison();
    EngineOption.check(engineA);
    EngineOption.check(engineB);
    ReportSetup.checkWritable(json);
    Provenance provenance = ReportSetup.provenance(spec);
    try (Topics topics = bootstrap.connect();
        MetricsServer metrics = job.serveMetrics();
        StopSignal stop = StopSignal.onSignal()) {
      JobSettings settings = job.settings(name(), job.input(topics, limits.limits(), err()), 1);
      err().println("metrics: " + metrics.uri());
      boolean reachedEnd;
      try (LocalJob running = LocalJob.start(topics, settings, null, comparison::attach)) {
        reachedEnd = running.await(watch(comparison, stop));
      }
      publish(comparison.summary(), provenance);
      return job.exitStatus(reachedEnd);
    }
  }

  @Override
  public ClusterJob forCluster() throws IOException {
    AbJob comparison = comparison();
    try (Topics topics = bootstrap.connect()) {
      Topic from = job.input(topics, limits.limits(), err());
      return job.forCluster(
          topics, job.settings(name(), from, ClusterJob.CONFIGURED), comparison::attach);
    }
  }

  private AbJob comparison() {
    Pipeline first = pipeline.load();
    Pipeline second = pipelineB == null ? first : Pipelines.load(pipelineB);
    ArmSpec a = ArmSpec.of(first, JobOptions.knownEngine(engineA));
    ArmSpec b = ArmSpec.of(second, JobOptions.knownEngine(engineB));
    return new AbJob(a, b, limits.limits(), WARM_UP_LIMIT, new GpuAssignment(gpus.gpus()));
  }

  private String name() {
    return "augstream-ab-" + job.from();
  }

  private JobListener watch(AbJob comparison, StopSignal stop) {
    return new JobListener() {
      private long lastUpdate = System.nanoTime();

      @Override
      public boolean wantsStop() {
        return stop.requested();
      }

      @Override
      public void progress(long done, long total) {
        if (System.nanoTime() - lastUpdate > UPDATE_PERIOD.toNanos()) {
          lastUpdate = System.nanoTime();
          err().println(ErrorReporter.oneLine("so far: " + comparison.summary().headline()));
        }
      }

      @Override
      public void notice(String line) {
        err().println(ErrorReporter.oneLine(line));
      }
    };
  }

  private void publish(AbSummary summary, Provenance provenance) throws IOException {
    Ratio ratio = summary.ratio();
    if (json != null) {
      ObjectNode report = Reports.JSON.createObjectNode().put("format", 1);
      report.putPOJO("ratio", ratio == null ? null : ratio.ratio());
      report.putPOJO("interval", ratio == null ? null : ratio.interval());
      report.putPOJO("verdict", ratio == null ? null : ratio.verdict());
      Reports.JSON.valueToTree(summary).forEachEntry(report::putIfAbsent);
      Reports.write(report.putPOJO("provenance", provenance), json);
    }
    summary.details().forEach(line -> out().println(ErrorReporter.oneLine(line)));
    if (ratio == null) {
      throw CommandException.failed(summary.headline());
    }
    out().println(summary.headline());
  }
}
