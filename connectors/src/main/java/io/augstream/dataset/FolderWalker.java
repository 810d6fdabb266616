package io.augstream.dataset;

import io.augstream.batch.ImageNames;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.apache.commons.lang3.function.Failable;

/**
 * A walk through a folder and its links. {@code Files.walkFileTree} asks for one file's attributes
 * at a time, which is most of the cost of listing a million, and far more on a network.
 */
final class FolderWalker {
  private final Queue<DataFile> files = new ConcurrentLinkedQueue<>();
  private final Queue<String> subfolders = new ConcurrentLinkedQueue<>();

  /** Walks all but the folders to leave out, which need not exist or lie within the root. */
  FolderWalker(Path root, List<Path> leftOut) throws IOException {
    Set<Path> closed = new HashSet<>();
    for (Path folder : leftOut) {
      if (Files.isDirectory(folder)) {
        closed.add(folder.toRealPath());
      }
    }
    try {
      enter(root, root.toRealPath(), "", closed);
    } catch (UncheckedIOException failure) {
      throw Objects.requireNonNull(failure.getCause());
    }
  }

  /** Sorted by name. */
  List<DataFile> files() {
    return files.parallelStream()
        .sorted(Comparator.comparing(DataFile::name).thenComparing(DataFile::path))
        .toList();
  }

  /** The names of those directly in the root, sorted. */
  List<String> subfolders() {
    return subfolders.stream().sorted().toList();
  }

  /** A folder closes behind the walk, so that a link back to it is not followed. */
  private void enter(Path folder, Path real, String prefix, Set<Path> closed) throws IOException {
    Set<Path> closedWithin = new HashSet<>(closed);
    closedWithin.add(real);
    List<Path> children;
    try (Stream<Path> listing = Files.list(folder)) {
      children =
          listing.filter(path -> !ImageNames.isLitter(path.getFileName().toString())).toList();
    }
    children.parallelStream()
        .forEach(Failable.asConsumer(child -> visit(child, prefix, closedWithin)));
  }

  /** A broken link is listed, to be rejected by name. A pipe is not, since reading it hangs. */
  private void visit(Path path, String prefix, Set<Path> closed) throws IOException {
    String name = prefix + path.getFileName();
    BasicFileAttributes attributes = attributes(path);
    if (attributes.isDirectory()) {
      Path real = path.toRealPath();
      if (!closed.contains(real)) {
        if (prefix.isEmpty()) {
          subfolders.add(name);
        }
        enter(path, real, name + "/", closed);
      }
    } else if (!attributes.isOther()) {
      files.add(new DataFile(name, path));
    }
  }

  private static BasicFileAttributes attributes(Path path) throws IOException {
    try {
      return Files.readAttributes(path, BasicFileAttributes.class);
    } catch (IOException brokenLink) {
      return Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
    }
  }
}
