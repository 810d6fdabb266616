package io.augstream.tensor;

import com.fasterxml.jackson.databind.JsonNode;
import io.augstream.batch.FileErrors;
import io.augstream.image.Bytes;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Tensor;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A folder of outputs, named by id. Each write gets a file of its own, which appears whole or not
 * at all. Where another sample has the name, the file is {@code ID~2}, {@code ID~3} and so on.
 * Threads may share a folder.
 */
public final class OutputFolder implements AutoCloseable {
  static final String TENSORS = ".safetensors";
  static final String PICTURE = ".png";
  static final String REJECTIONS = "rejected.jsonl";

  private static final long PROCESS = ProcessHandle.current().pid();

  private final Path root;
  private final Set<String> taken = ConcurrentHashMap.newKeySet();
  private final Map<String, Integer> lastNumbers = new ConcurrentHashMap<>();
  private final Set<Path> folders = ConcurrentHashMap.newKeySet();
  private final AtomicLong drafts = new AtomicLong();
  private final AtomicLong numbered = new AtomicLong();
  private @Nullable OutputStream rejections;

  /** Decides whether a file from an earlier run may give way. */
  private interface Successor {
    boolean replaces(Path earlier) throws IOException;
  }

  private OutputFolder(Path root) {
    this.root = root;
  }

  /** Creates the folder if need be, and clears an earlier run's list of rejections. */
  public static OutputFolder open(Path root) throws IOException {
    if (!Files.isDirectory(root)) {
      Files.createDirectories(root);
    }
    if (!Files.isWritable(root)) {
      throw new AccessDeniedException(root.toString());
    }
    Files.deleteIfExists(root.resolve(REJECTIONS));
    return new OutputFolder(root.toAbsolutePath());
  }

  /** Writes {@code ID.safetensors}, and returns its path. */
  public Path write(String id, byte[] document) throws IOException {
    return placeDocument("", id, document);
  }

  /** Writes {@code EPOCH/ID.safetensors}, and returns its path. */
  public Path write(long epoch, String id, byte[] document) throws IOException {
    return placeDocument(epoch + "/", id, document);
  }

  /** Writes {@code NAME.png}, in place of any picture of that name from an earlier run. */
  public Path writePng(String name, byte[] png) throws IOException {
    return place("", name, PICTURE, png, earlier -> true);
  }

  /** Adds a line to {@link #rejectionsFile}, which exists only once there is one. */
  public synchronized void reject(JsonNode rejection) throws IOException {
    if (rejections == null) {
      rejections = Files.newOutputStream(rejectionsFile());
    }
    rejections.write((rejection + "\n").getBytes(StandardCharsets.UTF_8));
  }

  public Path rejectionsFile() {
    return root.resolve(REJECTIONS);
  }

  /** How many files took a number because another sample had their name. */
  public long numbered() {
    return numbered.get();
  }

  /** A file has no record's limit to keep to, so its instance masks are never packed. */
  private Path placeDocument(String folder, String id, byte[] record) throws IOException {
    byte[] document = MaskBits.unpacked(record);
    return place(folder, id, TENSORS, document, earlier -> remakes(document, earlier));
  }

  private Path place(String folder, String id, String ending, byte[] content, Successor successor)
      throws IOException {
    String plain = folder + OutputNames.path(id, ending);
    String name = plain;
    while (!claim(name, successor)) {
      int number = lastNumbers.merge(plain, 2, (last, first) -> last + 1);
      name = folder + OutputNames.path(id, "~" + number + ending);
    }
    if (!name.equals(plain)) {
      numbered.incrementAndGet();
    }
    Path file = root.resolve(name);
    store(file, content);
    return file;
  }

  private boolean claim(String name, Successor successor) throws IOException {
    Path file = root.resolve(name);
    return taken.add(name)
        && (!Files.exists(file) || (Files.isRegularFile(file) && successor.replaces(file)));
  }

  /**
   * Whether the document is the earlier file's sample, made again. Under one pipeline and epoch a
   * sample always gives the same picture, so another picture means another sample with the same id.
   */
  private static boolean remakes(byte[] document, Path earlier) throws IOException {
    byte[] old = Files.readAllBytes(earlier);
    if (Arrays.equals(old, document)) {
      return true;
    }
    try {
      TensorDocument before = TensorDocument.read(Bytes.of(old));
      TensorDocument now = TensorDocument.read(Bytes.of(document));
      return before.id().equals(now.id())
          && (before.epoch() != now.epoch()
              || !Objects.equals(before.metadata().get("pipeline"), now.metadata().get("pipeline"))
              || pictures(before).equals(pictures(now)));
    } catch (BadSampleException notOurs) {
      return false;
    }
  }

  private static List<Tensor> pictures(TensorDocument document) {
    return document.tensors().stream().filter(tensor -> tensor.name().startsWith("image")).toList();
  }

  private void store(Path file, byte[] content) throws IOException {
    Path folder = Objects.requireNonNull(file.getParent());
    if (!folders.contains(folder)) {
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      folders.add(folder);
    }
    Path draft = folder.resolve(".draft-" + PROCESS + "-" + drafts.incrementAndGet());
    try {
      try (OutputStream out = Files.newOutputStream(draft)) {
        out.write(content);
      }
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException failure) {
      Files.deleteIfExists(draft);
      throw FileErrors.naming(file, failure);
    }
  }

  @Override
  public synchronized void close() throws IOException {
    if (rejections != null) {
      rejections.close();
    }
  }
}
