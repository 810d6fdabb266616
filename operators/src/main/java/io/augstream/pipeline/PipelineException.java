package io.augstream.pipeline;

/** A pipeline can't be used. The message is one line for the user, with the file and line. */
public final class PipelineException extends RuntimeException {

  public PipelineException(String message) {
    super(message);
  }

  public PipelineException(String file, int line, String problem) {
    this(file + ":" + line + ": " + problem);
  }
}
