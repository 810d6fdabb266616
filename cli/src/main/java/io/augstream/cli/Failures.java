package io.augstream.cli;

import io.augstream.batch.FileErrors;
import io.augstream.dataset.InputException;
import io.augstream.pipeline.PipelineException;
import io.augstream.sample.BadSampleException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns whatever ended a command into one line and an exit status. */
final class Failures {
  private final PrintWriter err;
  private final boolean traces;

  Failures(PrintWriter err, boolean traces) {
    this.err = err;
    this.traces = traces;
  }

  int reportWrongCall(ParameterException wrong) {
    String advice = "see '" + wrong.getCommandLine().getCommandSpec().qualifiedName() + " --help'";
    if (wrong instanceof UnmatchedArgumentException unmatched
        && !unmatched.getSuggestions().isEmpty()) {
      advice = "did you mean " + String.join(" or ", unmatched.getSuggestions()) + "?";
    }
    String problem =
        String.valueOf(wrong.getMessage())
            .replaceFirst("^Unmatched (arguments?) \\w+ index \\d+", "Unexpected $1");
    return say(problem + "; " + advice, ExitStatus.WRONG_CALL);
  }

  int report(Throwable failure) {
    boolean wrapper =
        failure instanceof ExecutionException
            || failure instanceof CompletionException
            || failure instanceof UncheckedIOException;
    if (wrapper && failure.getCause() != null) {
      return report(failure.getCause());
    }
    if (traces) {
      failure.printStackTrace(err);
    }
    String message = String.valueOf(failure.getMessage());
    if (failure instanceof CommandException ended) {
      return say(message, ended.status());
    }
    if (failure instanceof InputException || failure instanceof PipelineException) {
      return say(message, ExitStatus.WRONG_CALL);
    }
    if (failure instanceof BadSampleException) {
      return say(message, ExitStatus.FAILED);
    }
    if (failure instanceof IOException io) {
      return say(FileErrors.describe(io), ExitStatus.FAILED);
    }
    if (failure instanceof OutOfMemoryError) {
      return say(
          "out of memory (" + message + "); allow more, as in JAVA_OPTS=-Xmx8g", ExitStatus.FAILED);
    }
    return say(failure + " (AUGSTREAM_DEBUG=1 shows logs and the trace)", ExitStatus.FAILED);
  }

  /** Text that may hold a user's file names or ids, made safe for one line of a terminal. */
  static String oneLine(String text) {
    return text.strip().replaceAll("\\s*\\R\\s*", " ").replaceAll("\\p{Cc}", "?");
  }

  private int say(String message, int status) {
    err.println("augstream: " + oneLine(message));
    return status;
  }
}
