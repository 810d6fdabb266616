package io.augstream.cli.topic;

import io.augstream.image.Bytes;
import io.augstream.kafka.Message;
import io.augstream.kafka.protocol.DuplicateFilter;
import io.augstream.kafka.protocol.HeaderNames;
import io.augstream.sample.BadSampleException;
import io.augstream.tensor.OutputFolder;
import io.augstream.tensor.TensorDocument;
import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;

/**
 * Writes an output topic's records as files, on several threads, while the next ones are fetched.
 * Files go into a folder for each epoch only if several epochs are known of at the start.
 */
final class SampleFiles implements AutoCloseable {
  private static final int THREADS = Math.min(8, Runtime.getRuntime().availableProcessors());

  private final Path root;
  final OutputFolder folder;
  private final Set<Long> epochs = ConcurrentHashMap.newKeySet();
  private final boolean byEpoch;
  private final DuplicateFilter duplicates = new DuplicateFilter();
  private final Queue<Path> unfiled = new ConcurrentLinkedQueue<>();
  final AtomicLong written = new AtomicLong();
  final AtomicLong repeats = new AtomicLong();
  final AtomicLong foreign = new AtomicLong();
  private final ExecutorService pool = Executors.newFixedThreadPool(THREADS);
  private final List<Future<?>> pending = new ArrayList<>();

  SampleFiles(Path root, Set<Long> knownEpochs) throws IOException {
    this.root = root.toAbsolutePath();
    folder = OutputFolder.open(root);
    epochs.addAll(knownEpochs);
    byEpoch = epochs.size() > 1;
  }

  /** Empty for a record that no job wrote. */
  static Optional<TensorDocument> document(Message message) {
    try {
      return Optional.of(TensorDocument.read(Bytes.of(message.valueOrEmpty())));
    } catch (BadSampleException notOurs) {
      return Optional.empty();
    }
  }

  /** Waits for the records before these. Those of one id stay in order, which numbers them. */
  void add(List<Message> records) throws InterruptedException, ExecutionException {
    flush();
    Map<Integer, List<Message>> shares =
        records.stream()
            // A loader's rejections are on the topic of rejections too.
            .filter(record -> record.header(HeaderNames.REJECTED).isEmpty())
            .collect(
                Collectors.groupingBy(
                    record -> Math.floorMod(Arrays.hashCode(record.key()), THREADS)));
    for (List<Message> share : shares.values()) {
      pending.add(
          pool.submit(
              () -> {
                for (Message record : share) {
                  write(record);
                }
                return null;
              }));
    }
  }

  void flush() throws InterruptedException, ExecutionException {
    for (Future<?> share : pending) {
      share.get();
    }
    pending.clear();
  }

  private void write(Message record) throws IOException {
    TensorDocument document = document(record).orElse(null);
    if (document == null) {
      foreign.incrementAndGet();
      return;
    }
    epochs.add(document.epoch());
    if (duplicates.isRepeat(record)) {
      repeats.incrementAndGet();
    } else if (byEpoch) {
      folder.write(document.epoch(), document.id(), record.valueOrEmpty());
      written.incrementAndGet();
    } else if (!isMisfiled()) {
      unfiled.add(folder.write(document.id(), record.valueOrEmpty()));
      written.incrementAndGet();
    }
  }

  /** Whether a second epoch has turned up where there are no folders for epochs. */
  boolean isMisfiled() {
    return !byEpoch && epochs.size() > 1;
  }

  /** Deletes the files that lie in no epoch's folder, and the folders that this leaves empty. */
  void takeBack() throws IOException {
    Set<Path> parents = new HashSet<>();
    for (Path file : unfiled) {
      Files.delete(file);
      for (Path up = file.getParent(); up != null && !up.equals(root); up = up.getParent()) {
        parents.add(up);
      }
    }
    for (Path parent : parents.stream().sorted(Comparator.reverseOrder()).toList()) {
      try {
        if (!Files.isSymbolicLink(parent)) {
          Files.delete(parent);
        }
      } catch (DirectoryNotEmptyException expected) {
        // It holds files that were there before.
      }
    }
  }

  Set<Long> epochs() {
    return Set.copyOf(epochs);
  }

  @Override
  public void close() throws IOException {
    pool.shutdown();
    folder.close();
  }
}
