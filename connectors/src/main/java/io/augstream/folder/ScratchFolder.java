package io.augstream.folder;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.UserPrincipal;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * A private temporary folder that is deleted when closed or, if its process is killed, when the
 * same user next makes one. Its process holds a file lock in it, which the system frees at any end.
 */
public final class ScratchFolder implements Closeable {
  private static final String PREFIX = "augstream-";
  private static final String LOCK = "owner.lock";

  /** What shows that a broker's folder is in use, where it has no lock of ours. */
  private static final String KAFKA_LOCK = "kafka/.lock";

  /** This process must not test its own locks: closing any channel to a file frees them. */
  private static final Set<Path> OPEN = ConcurrentHashMap.newKeySet();

  private final Path path;
  private final FileChannel lock;

  private ScratchFolder(Path path, FileChannel lock) {
    this.path = path;
    this.lock = lock;
  }

  /** Clears what killed processes left in the system's temporary folder, and makes a new one. */
  public static ScratchFolder create(String purpose) throws IOException {
    return create(Path.of(System.getProperty("java.io.tmpdir")), purpose);
  }

  static synchronized ScratchFolder create(Path parent, String purpose) throws IOException {
    clearAbandoned(parent);
    Path path = Files.createTempDirectory(parent, PREFIX + purpose + "-");
    // The file gets its name only once it is locked, or another process could find it free.
    Path draft = path.resolve(LOCK + ".part");
    var lock = FileChannel.open(draft, CREATE_NEW, WRITE);
    try {
      lock.lock();
      Files.move(draft, path.resolve(LOCK), StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      lock.close();
      throw e;
    }
    OPEN.add(path);
    return new ScratchFolder(path, lock);
  }

  public Path path() {
    return path;
  }

  @Override
  public void close() throws IOException {
    try (lock) {
      if (Files.exists(path)) {
        delete(path);
      }
    } finally {
      OPEN.remove(path);
    }
  }

  private static void clearAbandoned(Path parent) throws IOException {
    UserPrincipal user = PrivateFolder.currentUser(parent);
    try (var folders = Files.newDirectoryStream(parent, PREFIX + "{broker,flink}-[0-9]*")) {
      for (Path folder : folders) {
        try {
          if (!OPEN.contains(folder)
              && Files.isDirectory(folder, NOFOLLOW_LINKS)
              && Files.getOwner(folder, NOFOLLOW_LINKS).equals(user)) {
            deleteIfAbandoned(folder);
          }
        } catch (IOException e) {
          // Another process may be clearing it too. What is left is tried again by the next.
        }
      }
    }
  }

  private static void deleteIfAbandoned(Path folder) throws IOException {
    Optional<Path> file =
        Stream.of(LOCK, KAFKA_LOCK).map(folder::resolve).filter(Files::exists).findFirst();
    if (file.isPresent()) {
      try (var channel = FileChannel.open(file.get(), WRITE, NOFOLLOW_LINKS)) {
        if (channel.tryLock() != null) {
          delete(folder);
        }
      }
    }
  }

  /** Follows no link. The lock goes last, so that a folder left half deleted is found again. */
  private static void delete(Path folder) throws IOException {
    Path lock = folder.resolve(LOCK);
    List<Path> contents;
    try (Stream<Path> walk = Files.walk(folder)) {
      contents =
          walk.skip(1)
              .filter(path -> !path.equals(lock))
              .sorted(Comparator.reverseOrder())
              .toList();
    } catch (UncheckedIOException e) {
      throw new IOException("can't delete " + folder + ": " + e.getMessage(), e);
    }
    for (Path path : contents) {
      Files.deleteIfExists(path);
    }
    Files.deleteIfExists(lock);
    Files.deleteIfExists(folder);
  }
}
