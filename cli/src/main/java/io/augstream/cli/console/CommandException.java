package io.augstream.cli.console;

import org.jspecify.annotations.Nullable;

/** Ends a command with one line for the user, and an exit status. */
public final class CommandException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int status;

  private CommandException(int status, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.status = status;
  }

  public static CommandException failed(String message) {
    return new CommandException(ExitStatus.FAILED, message, null);
  }

  public static CommandException failed(String message, Throwable cause) {
    return new CommandException(ExitStatus.FAILED, message, cause);
  }

  public static CommandException wrongCall(String message) {
    return new CommandException(ExitStatus.WRONG_CALL, message, null);
  }

  int status() {
    return status;
  }
}
