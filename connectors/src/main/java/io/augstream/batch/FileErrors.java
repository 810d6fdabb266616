package io.augstream.batch;

import io.augstream.sample.BadSampleException;
import io.augstream.sample.Fault;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.regex.Pattern;

/** Words for the file errors whose message is only a path. */
public final class FileErrors {
  /** Java has no type for ENOSPC or EDQUOT, only the C library's words. */
  private static final Pattern FULL = Pattern.compile("^(No space left|(Disk q|Q)uota exceeded)");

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

  /** The same failure, with this file's name if it has none, as when a write finds a disk full. */
  public static IOException naming(Path file, IOException error) {
    return error instanceof FileSystemException
        ? error
        : new FileSystemException(file.toString(), null, error.getMessage());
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
    if (cause != null && FULL.matcher(cause).find()) {
      return "the disk is full ("
          + cause
          + "); make room or name a folder on another, and run again";
    }
    return Objects.requireNonNullElse(cause, error.toString());
  }
}
