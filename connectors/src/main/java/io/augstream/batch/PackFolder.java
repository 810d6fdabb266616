package io.augstream.batch;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The folder that {@code pack} fills. Readers refuse it until {@link #finish} has returned. */
public final class PackFolder implements AutoCloseable {
  /** Line n names label n. It is for people and other programs; readers go by the manifest. */
  public static final String CLASSES = "classes.txt";

  private static final Pattern LEFT_BY_PACK = Pattern.compile("shard-\\d{6,}\\.tar|\\.draft-\\d+");
  private static final Set<String> WRITTEN_BESIDE =
      Set.of(PackManifest.FILE, CLASSES, "rejected.jsonl");

  private final Path folder;
  private final List<Category> classes;
  private final FileChannel mark;

  /** The folder can't be packed into without harm to what it holds. */
  public static final class Occupied extends IOException {

    Occupied(String message) {
      super(message + ", or name another folder");
    }
  }

  private PackFolder(Path folder, List<Category> classes, FileChannel mark) {
    this.folder = folder;
    this.classes = classes;
    this.mark = mark;
  }

  /** Marks an existing folder as unfinished, and clears what an unfinished pack left in it. */
  public static PackFolder begin(Path folder, List<Category> classes) throws IOException {
    refuseShards(folder);
    refuseOtherClasses(folder, classes);
    Path manifest = folder.resolve(PackManifest.FILE);
    FileChannel mark =
        FileChannel.open(manifest, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    try {
      if (isLockedByAnother(mark)) {
        throw new Occupied("another pack is writing to " + folder + "; wait for it");
      }
      mark.truncate(0);
      for (String name : names(folder)) {
        if (LEFT_BY_PACK.matcher(name).matches() || name.equals(CLASSES)) {
          Files.delete(folder.resolve(name));
        }
      }
      PackManifest.UNFINISHED.write(Channels.newOutputStream(mark));
      return new PackFolder(folder, classes, mark);
    } catch (IOException failure) {
      mark.close();
      throw failure instanceof Occupied ? failure : FileErrors.naming(manifest, failure);
    }
  }

  /**
   * Old shards among the new would be read as part of the dataset, and may be the input itself.
   * Only those of an unfinished pack give way.
   */
  public static void refuseShards(Path folder) throws IOException {
    List<String> tars = names(folder).stream().filter(name -> name.endsWith(".tar")).toList();
    boolean leftOver = tars.stream().allMatch(LEFT_BY_PACK.asMatchPredicate());
    if (!tars.isEmpty() && !(leftOver && isUnfinished(folder))) {
      throw new Occupied(folder + " holds shards already; remove them");
    }
  }

  /** Makes the folder a dataset of these shards. */
  public void finish(List<ShardIndex> shards) throws IOException {
    Path manifest = folder.resolve(PackManifest.FILE);
    Path draft = ShardWriter.draft(folder);
    try {
      if (!classes.isEmpty()) {
        Files.write(folder.resolve(CLASSES), lines(classes));
      }
      try (OutputStream out = Files.newOutputStream(draft)) {
        new PackManifest(true, classes, shards).write(out);
      }
      Files.move(draft, manifest, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException failure) {
      Files.deleteIfExists(draft);
      throw FileErrors.naming(manifest, failure);
    }
  }

  @Override
  public void close() throws IOException {
    mark.close();
  }

  /** Among files that pack never writes, a list of classes may be the user's own. */
  private static void refuseOtherClasses(Path folder, List<Category> classes) throws IOException {
    List<String> names = names(folder);
    boolean ours =
        names.stream()
            .filter(name -> !WRITTEN_BESIDE.contains(name) && !ImageNames.isLitter(name))
            .allMatch(LEFT_BY_PACK.asMatchPredicate());
    if (!ours && names.contains(CLASSES)) {
      String listed = TextFiles.text(folder.resolve(CLASSES));
      if (!listed.lines().toList().equals(lines(classes))) {
        throw new Occupied(folder.resolve(CLASSES) + " names other classes; remove it");
      }
    }
  }

  private static boolean isUnfinished(Path folder) throws IOException {
    try (InputStream in = Files.newInputStream(folder.resolve(PackManifest.FILE))) {
      return !PackManifest.read(in).finished();
    } catch (NoSuchFileException | JsonProcessingException noMark) {
      return false;
    }
  }

  private static boolean isLockedByAnother(FileChannel mark) {
    try {
      return mark.tryLock() == null;
    } catch (OverlappingFileLockException inThisProcess) {
      return true;
    } catch (IOException noLocksHere) {
      // Lustre, for one, is often mounted without them.
      return false;
    }
  }

  private static List<String> lines(List<Category> classes) {
    return classes.stream().map(category -> category.name().replaceAll("\\R", " ")).toList();
  }

  private static List<String> names(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(file -> file.getFileName().toString()).toList();
    }
  }
}
