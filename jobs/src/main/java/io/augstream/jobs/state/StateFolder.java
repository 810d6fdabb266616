package io.augstream.jobs.state;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.augstream.folder.PrivateFolder;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.flink.util.FileUtils;

/**
 * Where a job keeps its checkpoints between runs, held by one run at a time. {@code job.json} says
 * whose they are, and {@code flink-state} holds them as Flink writes them.
 */
public final class StateFolder implements AutoCloseable {
  private static final String FORMAT = "1";
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Path folder;
  private final FileChannel lock;

  private StateFolder(Path folder, FileChannel lock) {
    this.folder = folder;
    this.lock = lock;
  }

  /**
   * Makes the folder if need be.
   *
   * @param job all that must be unchanged for an earlier run's checkpoints to mean anything
   */
  public static StateFolder open(Path folder, Map<String, String> job) throws IOException {
    Files.createDirectories(folder);
    var lock =
        FileChannel.open(
            folder.resolve("job.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    var state = new StateFolder(folder, lock);
    try {
      if (lock.tryLock() == null) {
        throw new OverlappingFileLockException();
      }
      state.claim(job);
      return state;
    } catch (OverlappingFileLockException e) {
      state.close();
      throw new IOException("another run is using the state in " + folder, e);
    } catch (IOException e) {
      state.close();
      throw e;
    }
  }

  public Path checkpoints() {
    return folder.resolve("flink-state").toAbsolutePath();
  }

  /** The newest complete checkpoint or savepoint. Flink numbers them on across a restore. */
  public Optional<Path> newest() throws IOException {
    List<Path> complete;
    try (var found =
        Files.find(checkpoints(), 3, (path, attributes) -> path.endsWith("_metadata"))) {
      complete = found.toList();
    }
    TreeMap<Long, Path> byNumber = new TreeMap<>();
    for (Path metadata : complete) {
      byNumber.put(CheckpointMetadata.number(metadata), metadata);
    }
    return Optional.ofNullable(byNumber.lastEntry()).map(Map.Entry::getValue);
  }

  /** Whether the last run ended without a savepoint, and longer ago than this. */
  public boolean wasAbandonedFor(Duration time) throws IOException {
    Optional<Path> newest = newest();
    // A savepoint is a folder of its own, and a checkpoint lies a level deeper, in its job's.
    return newest.isPresent()
        && checkpoints().relativize(newest.get()).getNameCount() > 2
        && Files.getLastModifiedTime(newest.get()).toInstant().isBefore(Instant.now().minus(time));
  }

  /** Deletes what earlier runs left, but for the newest checkpoint. */
  public void prune() throws IOException {
    Optional<Path> newest = newest();
    try (var runs = Files.list(checkpoints())) {
      for (Path run : runs.toList()) {
        if (newest.filter(kept -> kept.startsWith(run)).isEmpty()) {
          FileUtils.deleteFileOrDirectory(run.toFile());
        }
      }
    }
  }

  private void claim(Map<String, String> job) throws IOException {
    Map<String, String> wanted = new LinkedHashMap<>(Map.of("format", FORMAT));
    wanted.putAll(job);
    Path file = folder.resolve("job.json");
    if (Files.exists(file)) {
      JsonNode saved;
      try {
        saved = JSON.readTree(file.toFile());
      } catch (JsonProcessingException e) {
        throw new IOException(file + " is damaged: it is not JSON", e);
      }
      for (var entry : wanted.entrySet()) {
        String was = saved.path(entry.getKey()).asText();
        if (!was.equals(entry.getValue())) {
          throw new IOException(
              "the state in %s is another job's: its %s is '%s', not '%s' (name another --state folder)"
                  .formatted(folder, entry.getKey(), was, entry.getValue()));
        }
      }
    } else {
      Path draft = Files.write(folder.resolve("job.json.part"), JSON.writeValueAsBytes(wanted));
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }
    // Flink restores a checkpoint with Java's deserialization, so nobody else may write one.
    PrivateFolder.create(checkpoints());
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }
}
