package io.augstream.cli;

/** What the program tells its caller. */
final class ExitStatus {
  static final int DONE = 0;
  static final int FAILED = 1;

  /** The command line or the pipeline is wrong, and no work was done. */
  static final int WRONG_CALL = 2;

  /** Done, but some input files were rejected. */
  static final int REJECTIONS = 3;

  /** Stopped with work left: the status that a shell gives for Ctrl-C. */
  static final int INTERRUPTED = 130;

  private ExitStatus() {}
}
