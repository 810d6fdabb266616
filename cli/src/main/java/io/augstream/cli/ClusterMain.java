package io.augstream.cli;

import io.augstream.cli.console.CommandException;
import io.augstream.cli.job.AbCommand;
import io.augstream.cli.job.JobCommand;
import io.augstream.cli.job.RunCommand;
import io.augstream.jobs.cluster.ClusterJob;
import java.io.IOException;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/**
 * The job jar's program, which Flink's client or JobManager calls. It must not end that process, so
 * it reports by throwing.
 */
@Command(
    name = "augstream-job.jar",
    description = "Runs a job on the Flink cluster that this jar is submitted to.",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    sortOptions = false,
    abbreviateSynopsis = true,
    subcommands = {RunCommand.class, AbCommand.class})
public final class ClusterMain {
  /** The options of a job in its own process, and what takes their place. */
  private static final Map<String, String> LOCAL_ONLY =
      Map.of(
          "--state", "set execution.checkpointing.dir, and resume from a savepoint",
          "--until-end", "stop the job with a savepoint once its lag is 0",
          "--with-broker", "name a broker with --bootstrap",
          "--json", "the result is in each worker's metrics and log");

  private ClusterMain() {}

  public static void main(String[] args) throws Exception {
    var line =
        new CommandLine(new ClusterMain())
            .setExpandAtFiles(false)
            .setCaseInsensitiveEnumValuesAllowed(true);
    ParseResult parsed = line.parseArgs(args);
    if (!CommandLine.printHelpIfRequested(parsed)) {
      job(parsed).execute();
    }
  }

  private static ClusterJob job(ParseResult parsed) throws IOException {
    ParseResult command = parsed.subcommand();
    if (command == null) {
      throw new ParameterException(
          parsed.commandSpec().commandLine(), "the first argument must be run or ab");
    }
    LOCAL_ONLY.forEach(
        (option, instead) -> {
          if (command.hasMatchedOption(option)) {
            throw CommandException.wrongCall(option + " is not for a Flink cluster: " + instead);
          }
        });
    return ((JobCommand) command.commandSpec().userObject()).forCluster();
  }
}
