package io.augstream.dataset;

import io.augstream.batch.ImageNames;
import io.augstream.codec.ImageHeaders;
import io.augstream.image.Bytes;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What lies under a folder, through links and without litter.
 *
 * @param files at any depth, sorted by name
 * @param subfolders the names of those directly in it, sorted
 */
record Folder(List<Listed> files, List<String> subfolders) {
  private static final int SIGNATURE_BYTES = 64;

  /** Files that come by the thousand and need no look inside; camera raws would pass for TIFF. */
  private static final Set<String> NEVER_IMAGES =
      Set.of(
          "txt",
          "json",
          "xml",
          "csv",
          "npy",
          "safetensors",
          "tar",
          "arw",
          "cr2",
          "dng",
          "nef",
          "pef");

  /** Lists all but the folders to leave out, which need not exist or lie within the root. */
  static Folder list(Path root, List<Path> leftOut) throws IOException {
    if (!Files.isDirectory(root)) {
      throw new InputException(root + ": no such folder");
    }
    Walk walk = new Walk(root, leftOut.stream().filter(Files::isDirectory).toList());
    Files.walkFileTree(root, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, walk);
    walk.files.sort(Comparator.comparing(Listed::name).thenComparing(Listed::path));
    Collections.sort(walk.subfolders);
    return new Folder(walk.files, walk.subfolders);
  }

  /** The files that are named as images, or that begin as one. */
  List<Listed> images() {
    return files.stream()
        .filter(file -> ImageNames.isImage(file.name()) || beginsAsImage(file))
        .toList();
  }

  private static boolean beginsAsImage(Listed file) {
    if (NEVER_IMAGES.contains(ImageNames.extension(file.name()))) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file.path())) {
      return ImageHeaders.looksLikeImage(Bytes.of(in.readNBytes(SIGNATURE_BYTES)));
    } catch (IOException unreadable) {
      return false;
    }
  }

  private static final class Walk extends SimpleFileVisitor<Path> {
    final List<Listed> files = new ArrayList<>();
    final List<String> subfolders = new ArrayList<>();
    private final Path root;
    private final List<Path> leftOut;
    private final Deque<String> prefixes = new ArrayDeque<>();

    Walk(Path root, List<Path> leftOut) {
      this.root = root;
      this.leftOut = leftOut;
    }

    @Override
    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes)
        throws IOException {
      if (prefixes.isEmpty()) {
        prefixes.push("");
        return FileVisitResult.CONTINUE;
      }
      if (isLeftOut(folder)) {
        return FileVisitResult.SKIP_SUBTREE;
      }
      if (prefixes.size() == 1) {
        subfolders.add(name(folder));
      }
      prefixes.push(name(folder) + "/");
      return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult postVisitDirectory(Path folder, @Nullable IOException failure)
        throws IOException {
      prefixes.pop();
      return super.postVisitDirectory(folder, failure);
    }

    /** A broken link is listed, to be rejected by name. A pipe is not, since reading it hangs. */
    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
      if (!attributes.isOther() && !ImageNames.isLitter(file.getFileName().toString())) {
        files.add(new Listed(name(file), file));
      }
      return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
      if (failure instanceof FileSystemLoopException || (!file.equals(root) && isLeftOut(file))) {
        return FileVisitResult.CONTINUE;
      }
      throw failure;
    }

    private boolean isLeftOut(Path folder) throws IOException {
      for (Path other : leftOut) {
        if (Files.isSameFile(folder, other)) {
          return true;
        }
      }
      return ImageNames.isLitter(folder.getFileName().toString());
    }

    private String name(Path path) {
      return prefixes.element() + path.getFileName();
    }
  }
}
