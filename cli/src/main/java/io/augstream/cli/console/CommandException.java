package io.augstream.cli.console;

/** Ends a command with one line for the user, and an exit status. */
public final class CommandException extends RuntimeException {

  final int status;

  private CommandException(int status, String message) {
    super(message);
    this.status = status;
  }

  public static CommandException failed(String message) {
    return new CommandException(ExitStatus.FAILED, message);
  }

  public static CommandException wrongCall(String message) {
    return new CommandException(ExitStatus.WRONG_CALL, message);
  }
}
