package io.augstream.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.flink.util.FileUtils;

/** A temporary folder that is deleted, with all that it holds, when closed. */
record ScratchFolder(Path path) implements AutoCloseable {
  static ScratchFolder create(String purpose) throws IOException {
    return new ScratchFolder(Files.createTempDirectory("augstream-" + purpose + "-"));
  }

  @Override
  public void close() throws IOException {
    FileUtils.deleteDirectory(path.toFile());
  }
}
