package io.augstream.dataset;

import io.augstream.batch.ImageNames;
import io.augstream.codec.ImageHeaders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * What lies under a folder, through links and without litter.
 *
 * @param files at any depth, sorted by name
 * @param subfolders the names of those directly in it, sorted
 */
record Folder(List<DataFile> files, List<String> subfolders) {
  private static final int SIGNATURE_BYTES = 64;

  /** Files that come by the thousand and need no look inside; camera raws would pass for TIFF. */
  private static final Set<String> NEVER_IMAGES =
      Set.of("txt json xml csv npy safetensors tar arw cr2 dng nef pef".split(" "));

  /** Lists all but the folders to leave out, which need not exist or lie within the root. */
  static Folder list(Path root, List<Path> leftOut) throws IOException {
    if (!Files.isDirectory(root)) {
      throw new InputException(root + ": no such folder");
    }
    FolderWalker walk = new FolderWalker(root, leftOut);
    return new Folder(walk.files(), walk.subfolders());
  }

  /** The files that are named as images, or that begin as one. */
  List<DataFile> images() {
    return files.parallelStream()
        .filter(file -> ImageNames.isImage(file.name()) || beginsAsImage(file))
        .toList();
  }

  /** Its other files, given some of them in their order. */
  List<DataFile> without(List<DataFile> some) {
    List<DataFile> others = new ArrayList<>();
    int next = 0;
    for (DataFile file : files) {
      if (next < some.size() && file.equals(some.get(next))) {
        next++;
      } else {
        others.add(file);
      }
    }
    return others;
  }

  private static boolean beginsAsImage(DataFile file) {
    if (NEVER_IMAGES.contains(ImageNames.extension(file.name()))) {
      return false;
    }
    try {
      return ImageHeaders.looksLikeImage(file.start(SIGNATURE_BYTES));
    } catch (IOException unreadable) {
      return false;
    }
  }
}
