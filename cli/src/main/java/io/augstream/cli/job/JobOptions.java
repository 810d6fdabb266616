package io.augstream.cli.job;

import io.augstream.Engines;
import io.augstream.cli.broker.LocalBrokerOption;
import io.augstream.cli.console.CommandException;
import io.augstream.cli.console.ExitStatus;
import io.augstream.cli.option.Converters;
import io.augstream.cli.option.EngineOption;
import io.augstream.jobs.cluster.ClusterJob;
import io.augstream.jobs.config.JobSettings;
import io.augstream.jobs.config.StartPosition;
import io.augstream.jobs.metrics.MetricsServer;
import io.augstream.kafka.Message;
import io.augstream.kafka.Topic;
import io.augstream.kafka.admin.Topics;
import io.augstream.sample.Limits;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.function.Consumer;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that runs a Flink job. */
final class JobOptions {
  @Option(
      names = "--from",
      paramLabel = "TOPIC",
      description = "The input topic (default: ${DEFAULT-VALUE}).")
  private String from = "images";

  @Option(
      names = "--parallelism",
      paramLabel = "N",
      converter = Converters.Positive.class,
      description =
          "Workers, each a thread (default: 1; 2 to 16, by the cores, with --with-broker; or a Flink cluster's own).")
  private @Nullable Integer parallelism;

  @Option(
      names = "--start",
      paramLabel = "WHERE",
      description = "Where a job with no saved state begins: earliest (the default) or latest.")
  private StartPosition start = StartPosition.EARLIEST;

  @Option(
      names = "--max-age",
      paramLabel = "TIME",
      converter = DurationConverter.class,
      description = "Skip and count records that are older than this, such as 500ms or 2s.")
  private @Nullable Duration maxAge;

  @Option(names = "--until-end", description = "Stop once the records that are there now are done.")
  private boolean untilEnd;

  @Option(
      names = "--metrics-port",
      paramLabel = "PORT",
      converter = Converters.Port.class,
      description = "Where Prometheus scrapes /metrics (default: any free port).")
  private int metricsPort;

  @Option(
      names = "--metrics-host",
      paramLabel = "HOST",
      description = "The address that metrics are served on (default: ${DEFAULT-VALUE}).")
  private String metricsHost = MetricsServer.LOOPBACK;

  String from() {
    return from;
  }

  MetricsServer serveMetrics() throws IOException {
    return MetricsServer.start(metricsHost, metricsPort);
  }

  /**
   * On a broker that ends with the job, one partition for each worker keeps a loader's requests in
   * order, and is less for the broker to set up and to keep.
   */
  void prepareInput(
      LocalBrokerOption.Connection kafka, int defaultWorkers, Limits limits, PrintWriter err)
      throws IOException {
    if (!untilEnd && kafka.isTemporary()) {
      kafka.topics().ensure(from, workers(defaultWorkers), limits, err::println);
    }
  }

  /** A job with no end may start before its producers, so its input is created if need be. */
  Topic input(Topics topics, Limits limits, PrintWriter err) throws IOException {
    if (untilEnd && start == StartPosition.LATEST) {
      throw CommandException.wrongCall("--start latest with --until-end leaves nothing to do");
    }
    return untilEnd
        ? topics.require(from)
        : topics.ensure(from, Topics.INPUT_PARTITIONS, limits, err::println);
  }

  ClusterJob forCluster(
      Topics topics, JobSettings settings, Consumer<DataStream<Message>> operators) {

    return new ClusterJob(topics.cluster(), settings, metricsHost, metricsPort, operators);
  }

  JobSettings settings(String name, Topic input, int defaultParallelism) {
    return new JobSettings(name, input, workers(defaultParallelism), untilEnd)
        .taking(start, maxAge);
  }

  private int workers(int byDefault) {
    return parallelism == null ? byDefault : parallelism;
  }

  /** Where a job with no saved state begins, in words. */
  String beginning() {
    return start == StartPosition.LATEST ? "now on" : "its earliest record";
  }

  /** For workers on other machines, where alone it shows whether the engine can run. */
  static String knownEngine(String name) {
    if (!Engines.names().contains(name)) {
      EngineOption.check(name);
    }
    return name;
  }

  /** Ctrl-C is how a job with no end is meant to stop. */
  int exitStatus(boolean reachedEnd) {
    return untilEnd && !reachedEnd ? ExitStatus.INTERRUPTED : ExitStatus.DONE;
  }
}
