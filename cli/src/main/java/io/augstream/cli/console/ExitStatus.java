package io.augstream.cli.console;

/** What the program tells its caller. */
public final class ExitStatus {
  public static final int DONE = 0;
  public static final int FAILED = 1;

  /** The command line or the pipeline is wrong, and no work was done. */
  public static final int WRONG_CALL = 2;

  /** Done, but some input files were rejected. */
  public static final int REJECTIONS = 3;

  /** Stopped with work left: the status that a shell gives for Ctrl-C. */
  public static final int INTERRUPTED = 130;

  private ExitStatus() {}
}
