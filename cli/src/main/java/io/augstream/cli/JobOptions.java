package io.augstream.cli;

import io.augstream.jobs.local.JobSettings;
import io.augstream.jobs.local.StateFolder;
import io.augstream.jobs.metrics.MetricsServer;
import io.augstream.kafka.Topic;
import io.augstream.kafka.Topics;
import io.augstream.sample.Limits;
import java.io.IOException;
import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that runs a Flink job. */
final class JobOptions {
  @Option(names = "--from", paramLabel = "TOPIC", required = true, description = "The input topic.")
  private String from;

  @Option(
      names = "--parallelism",
      paramLabel = "N",
      converter = Positive.class,
      description = "Workers, each a thread (default: ${DEFAULT-VALUE}).")
  private int parallelism = 1;

  @Option(names = "--until-end", description = "Stop once the records that are there now are done.")
  private boolean untilEnd;

  @Option(
      names = "--metrics-port",
      paramLabel = "PORT",
      converter = Port.class,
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

  /** A job with no end may start before its producers, so its input is created if need be. */
  Topic input(Topics topics, Limits limits, PrintWriter err) throws IOException {
    return untilEnd
        ? topics.require(from)
        : topics.ensure(from, Topics.INPUT_PARTITIONS, limits, err::println);
  }

  JobSettings settings(String name, Topic input, @Nullable StateFolder state) {
    return new JobSettings(name, input, parallelism, untilEnd, state);
  }

  /** Ctrl-C is how a job with no end is meant to stop. */
  int exitStatus(boolean reachedEnd) {
    return untilEnd && !reachedEnd ? ExitStatus.INTERRUPTED : ExitStatus.DONE;
  }
}
