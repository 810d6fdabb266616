package io.augstream.cli.console;

import io.augstream.batch.FileErrors;
import io.augstream.batch.PackFolder;
import io.augstream.dataset.InputException;
import io.augstream.pipeline.PipelineException;
import io.augstream.sample.BadSampleException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.locks.LockSupport;
import picocli.CommandLine.Help;
import picocli.CommandLine.MissingParameterException;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns whatever ended a command into one line and an exit status. */
public final class ErrorReporter {
  private static final long HEAP_MIB = Runtime.getRuntime().maxMemory() >> 20;
  private static final String HEAP_ADVICE =
      "), with a heap of %d MiB; allow more, as in JAVA_OPTS=-Xmx%dg, or use fewer threads"
          .formatted(HEAP_MIB, Math.max(2, 2 * HEAP_MIB / 1024 + 1));

  private final PrintWriter err;
  private final boolean traces;

  public ErrorReporter(PrintWriter err, boolean traces) {
    this.err = err;
    this.traces = traces;
  }

  public int reportWrongCall(ParameterException wrong) {
    CommandSpec command = wrong.getCommandLine().getCommandSpec();
    String problem = String.valueOf(wrong.getMessage());
    String advice = "see '" + command.qualifiedName() + " --help'";
    if (wrong instanceof MissingParameterException missing
        && missing.getMissing().stream().allMatch(ArgSpec::isPositional)) {
      advice = "the call is: " + synopsis(command);
    } else if (wrong instanceof UnmatchedArgumentException unmatched) {
      List<String> extra = unmatched.getUnmatched();
      if (!unmatched.isUnknownOption() && !extra.isEmpty()) {
        problem = "Unexpected '" + extra.get(0) + "'" + (extra.size() > 1 ? " and more" : "");
        if (command.parent() != null) {
          advice = "quote a pattern or a name with spaces; the call is: " + synopsis(command);
        }
      }
      if (!unmatched.getSuggestions().isEmpty()) {
        advice = "did you mean " + String.join(" or ", unmatched.getSuggestions()) + "?";
      }
    }
    return say(problem + "; " + advice, ExitStatus.WRONG_CALL);
  }

  private static String synopsis(CommandSpec command) {
    return new Help(command, Help.defaultColorScheme(Help.Ansi.OFF)).synopsis(0);
  }

  public int report(Throwable failure) {

    // Testing a type may load it, which a full heap would not allow.
    boolean wrapper =
        !(failure instanceof OutOfMemoryError)
            && (failure instanceof ExecutionException
                || failure instanceof CompletionException
                || failure instanceof UncheckedIOException);
    if (wrapper && failure.getCause() != null) {
      return report(failure.getCause());
    }
    if (traces) {
      failure.printStackTrace(err);
    }
    if (failure instanceof OutOfMemoryError) {
      return reportOutOfMemory(failure);
    }
    String message = String.valueOf(failure.getMessage());
    if (failure instanceof CommandException ended) {
      return say(message, ended.status);
    }
    if (failure instanceof InputException
        || failure instanceof PipelineException
        || failure instanceof PackFolder.Occupied) {
      return say(message, ExitStatus.WRONG_CALL);
    }
    if (failure instanceof BadSampleException) {
      return say(message, ExitStatus.FAILED);
    }
    if (failure instanceof IOException io) {
      return say(FileErrors.describe(io), ExitStatus.FAILED);
    }
    return say(failure + " (AUGSTREAM_DEBUG=1 shows logs and the trace)", ExitStatus.FAILED);
  }

  /**
   * Other threads may go on filling the heap, so this loads no class, and tries again until they
   * have let go. A parallel stream throws a copy with no message, whose cause is the real one.
   */
  private int reportOutOfMemory(Throwable failure) {
    Throwable real = failure.getCause() == null ? failure : failure.getCause();
    for (int tries = 0; tries < 1000; tries++) {
      try {
        String kind = Objects.requireNonNullElse(real.getMessage(), "Java heap space");
        err.println("augstream: out of memory (".concat(kind).concat(HEAP_ADVICE));
        break;
      } catch (OutOfMemoryError stillFull) {
        LockSupport.parkNanos(10_000_000);
      }
    }
    return ExitStatus.FAILED;
  }

  /** Text that may hold a user's file names or ids, made safe for one line of a terminal. */
  public static String oneLine(String text) {
    return text.strip().replaceAll("\\s*\\R\\s*", " ").replaceAll("\\p{Cc}", "?");
  }

  private int say(String message, int status) {
    err.println("augstream: " + oneLine(message));
    return status;
  }
}
