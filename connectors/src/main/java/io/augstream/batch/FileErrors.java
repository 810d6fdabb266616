package io.augstream.batch;

import io.augstream.sample.BadSampleException;
import io.augstream.sample.Fault;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.Objects;

/** Words for the file errors whose message is only a path. */
public final class FileErrors {
  private FileErrors() {}

  /** The file, where known, and what is wrong with it. */
  public static String describe(IOException error) {
    return error instanceof FileSystemException onFile && onFile.getFile() != null
        ? onFile.getFile() + ": " + cause(error)
        : cause(error);
  }

  /** Rejects a sample because this part of it could not be read. */
  public static BadSampleException unreadable(String part, IOException error) {
    return new BadSampleException(Fault.UNREADABLE, part + " can't be read: " + cause(error));
  }

  private static String cause(IOException error) {
    if (error instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (error instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (error instanceof FileAlreadyExistsException || error instanceof NotDirectoryException) {
      return "a file of this name is in the way";
    }
    String cause =
        error instanceof FileSystemException onFile ? onFile.getReason() : error.getMessage();
    return Objects.requireNonNullElse(cause, error.toString());
  }
}
