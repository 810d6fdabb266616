package io.augstream.cli;

import io.augstream.cli.bench.BenchCommand;
import io.augstream.cli.broker.BrokerCommand;
import io.augstream.cli.console.ErrorReporter;
import io.augstream.cli.console.ExitStatus;
import io.augstream.cli.console.Subcommand;
import io.augstream.cli.demo.DemoCommand;
import io.augstream.cli.files.ApplyCommand;
import io.augstream.cli.files.EngineCommand;
import io.augstream.cli.files.PackCommand;
import io.augstream.cli.files.PreviewCommand;
import io.augstream.cli.job.AbCommand;
import io.augstream.cli.job.RunCommand;
import io.augstream.cli.option.InputOptions;
import io.augstream.cli.pipeline.ExplainCommand;
import io.augstream.cli.pipeline.ImportCommand;
import io.augstream.cli.pipeline.StepsCommand;
import io.augstream.cli.topic.DumpCommand;
import io.augstream.cli.topic.IngestCommand;
import io.augstream.cli.topic.ReplayCommand;
import io.augstream.folder.PrivateFolder;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.logging.LogManager;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The {@code augstream} program. */
@Command(
    name = "augstream",
    description = "Decodes and augments images, from files or from Kafka, into tensors.",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    scope = ScopeType.INHERIT,
    sortOptions = false,
    abbreviateSynopsis = true,
    usageHelpWidth = 100)
public final class Main {
  private static final List<Class<?>> COMMANDS =
      List.of(
          DemoCommand.class,
          BrokerCommand.class,
          IngestCommand.class,
          RunCommand.class,
          DumpCommand.class,
          ApplyCommand.class,
          PackCommand.class,
          PreviewCommand.class,
          ExplainCommand.class,
          StepsCommand.class,
          ImportCommand.class,
          BenchCommand.class,
          AbCommand.class,
          ReplayCommand.class,
          EngineCommand.class,
          CompletionCommand.class,
          CommandLine.HelpCommand.class);

  private static final boolean DEBUG =
      !List.of("", "0").contains(System.getenv().getOrDefault("AUGSTREAM_DEBUG", ""));

  private Main() {}

  public static void main(String[] args) throws ReflectiveOperationException {
    VectorModule.load();
    if (DEBUG) {
      System.getProperties().putIfAbsent("org.slf4j.simpleLogger.defaultLogLevel", "info");
    } else {
      LogManager.getLogManager().reset();
    }
    System.exit(
        run(
            new PrintWriter(System.out, true, StandardCharsets.UTF_8),
            new PrintWriter(System.err, true, StandardCharsets.UTF_8),
            args));
  }

  /** Runs one command line, and returns its exit status. */
  public static int run(PrintWriter out, PrintWriter err, String... args) {
    ErrorReporter failures = new ErrorReporter(err, DEBUG);
    CommandLine line =
        commandLine(args)
            .setOut(out)
            .setErr(err)
            .setExpandAtFiles(false)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setExecutionStrategy(
                parsed -> {
                  int status = new CommandLine.RunLast().execute(parsed);
                  if (parsed.hasSubcommand()) {
                    InputOptions.printAccounts(parsed.subcommand().commandSpec(), err);
                  }
                  return status;
                })
            .setParameterExceptionHandler((wrong, given) -> failures.reportWrongCall(wrong))
            .setExecutionExceptionHandler((failure, command, parsed) -> failures.report(failure));
    try {
      guardNativeLibraries();
      if (args.length == 0) {
        line.usage(err);
        return ExitStatus.WRONG_CALL;
      }
      return line.execute(args);
    } catch (IOException | OutOfMemoryError | LinkageError failure) {
      return failures.report(failure);
    } finally {
      out.flush();
      err.flush();
    }
  }

  /** Where the call names a command, the others are left out, since each loads its libraries. */
  static CommandLine commandLine(String... args) {
    List<Class<?>> named =
        COMMANDS.stream()
            .filter(type -> !type.equals(CommandLine.HelpCommand.class))
            .filter(
                type -> args.length > 0 && type.getAnnotation(Command.class).name().equals(args[0]))
            .toList();
    CommandLine line = new CommandLine(new Main());
    (named.isEmpty() ? COMMANDS : named).forEach(line::addSubcommand);
    return line;
  }

  /**
   * A user who can't write to a home folder has OpenCV unpacked under a fixed name in the temporary
   * folder, from where JavaCPP would load whatever another user had put there.
   */
  private static void guardNativeLibraries() throws IOException {
    File usual = new File(System.getProperty("user.home"), ".javacpp/cache");
    if (System.getProperty("org.bytedeco.javacpp.cachedir") == null
        && !((usual.exists() || usual.mkdirs()) && usual.canWrite())) {
      PrivateFolder.create(
          Path.of(
              System.getProperty("java.io.tmpdir"), ".javacpp-" + System.getProperty("user.name")));
    }
  }

  @Command(
      name = "completion",
      description = "Prints tab completion for bash and zsh: source <(augstream completion)")
  static final class CompletionCommand extends Subcommand {
    @Override
    public Integer call() {
      out().print(AutoComplete.bash("augstream", commandLine()));
      return ExitStatus.DONE;
    }
  }

  /** The version in the jar's manifest. */
  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Main.class.getPackage().getImplementationVersion();
      return new String[] {"augstream " + Objects.requireNonNullElse(version, "(not packaged)")};
    }
  }
}
