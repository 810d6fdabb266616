package io.augstream.cli.topic;

import io.augstream.cli.console.CommandException;
import io.augstream.cli.console.ErrorReporter;
import io.augstream.cli.console.ExitStatus;
import io.augstream.cli.console.Subcommand;
import io.augstream.cli.option.Converters;
import io.augstream.cli.option.LimitOptions;
import io.augstream.codec.ImageFiles;
import io.augstream.jobs.audit.FailureReport;
import io.augstream.jobs.audit.Replay;
import io.augstream.kafka.Message;
import io.augstream.kafka.admin.Topics;
import io.augstream.kafka.client.TopicReader;
import io.augstream.pipeline.PipelineException;
import io.augstream.sample.BadSampleException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "replay",
    description = "Redoes failed audits, and draws both pictures and their difference.")
public final class ReplayCommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "TOPIC", description = "A job's TO.audit topic.")
  private String topic;

  @Parameters(index = "1", paramLabel = "OUT_DIR", description = "Where the pictures go.")
  private Path destination;

  @Option(names = "--id", paramLabel = "ID", description = "Only the failures of this sample.")
  private @Nullable String id;

  @Option(
      names = "--limit",
      paramLabel = "N",
      converter = Converters.Positive.class,
      description = "Stop after this many failures (default: ${DEFAULT-VALUE}).")
  private int limit = 20;

  @Mixin private BootstrapOption bootstrap;
  @Mixin private LimitOptions limits;

  private int found;
  private int drawn;

  @Override
  public Integer call() throws IOException {
    try (Topics topics = bootstrap.connect();
        TopicReader reader = TopicReader.toEnd(topics, topics.require(topic))) {
      while (!reader.atEnd() && found < limit) {
        for (Message message : reader.poll()) {
          if (found < limit && (id == null || message.keyText().equals(Optional.of(id)))) {
            replay(message);
          }
        }
      }
    }
    if (found == 0) {
      say(topic + " holds no failed audit" + (id == null ? "" : " of " + id));
    } else if (drawn > 0) {
      say(
          "each picture shows what was emitted, the reference, and %s times their difference"
              .formatted(Replay.DIFFERENCE_GAIN));
    }
    if (found == limit) {
      say("stopped at --limit " + limit);
    }
    return drawn == found ? ExitStatus.DONE : ExitStatus.FAILED;
  }

  private void replay(Message message) throws IOException {
    FailureReport report =
        FailureReport.read(message.valueOrEmpty())
            .orElseThrow(
                () ->
                    CommandException.failed(
                        topic
                            + " holds something other than audit reports (is it the job's TO.audit?)"));
    found++;
    FailureReport.Finding finding = report.finding();
    say(
        "%s, epoch %s, failed on %s"
            .formatted(finding.id(), report.recipe().epoch(), finding.reason()));
    try {
      Replay replay = Replay.of(report, limits.limits());
      Path file =
          destination.resolve(topic + "-" + message.partition() + "-" + message.offset() + ".png");
      Files.createDirectories(destination);
      Files.write(file, ImageFiles.png(replay.picture()));
      drawn++;
      String verdict = replay.afresh().agrees() ? "agrees with" : "still differs from";
      say(
          "%s: run afresh, %s %s %s"
              .formatted(file, finding.engine(), verdict, finding.reference()));
    } catch (BadSampleException | PipelineException | IllegalArgumentException impossible) {
      say("can't replay it: " + impossible.getMessage());
    }
  }

  private void say(String line) {
    out().println(ErrorReporter.oneLine(line));
  }
}
