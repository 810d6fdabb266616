package io.augstream.jobs.state;

import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.flink.runtime.checkpoint.Checkpoints;

/**
 * Reads Flink's {@code _metadata} through a class that is not part of its public API. Nothing else
 * orders savepoints: their names are random, and copying a folder changes its files' times.
 */
final class CheckpointMetadata {
  private CheckpointMetadata() {}

  static long number(Path metadata) throws IOException {
    try (var in = new DataInputStream(Files.newInputStream(metadata))) {
      return Checkpoints.loadCheckpointMetadata(
              in, CheckpointMetadata.class.getClassLoader(), metadata.toString())
          .getCheckpointId();
    } catch (IOException | RuntimeException e) {
      throw new IOException("the checkpoint " + metadata + " is damaged", e);
    }
  }
}
