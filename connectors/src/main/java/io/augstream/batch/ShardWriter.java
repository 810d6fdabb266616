package io.augstream.batch;

import io.augstream.sample.Sample;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Fills a folder with numbered shards, each of which appears under its name only once whole. */
public final class ShardWriter implements AutoCloseable {
  private static final int BUFFER_BYTES = 1 << 16;

  private final Path folder;
  private final int shardSize;
  private final List<ShardIndex> shards = new ArrayList<>();
  private @Nullable Draft draft;
  private long samples;
  private long indexed;

  /** Every shard but the last gets {@code shardSize} samples. */
  public ShardWriter(Path folder, int shardSize) {
    this.folder = folder;
    this.shardSize = shardSize;
  }

  /** Where this process writes a file that is not yet whole. */
  static Path draft(Path folder) {
    return folder.resolve(".draft-" + ProcessHandle.current().pid());
  }

  public void add(List<Sample> more) throws IOException {
    try {
      for (Sample sample : more) {
        draft = draft == null ? new Draft() : draft;
        draft.add(sample);
        if (draft.ids.size() == shardSize) {
          finish();
        }
      }
    } catch (IOException failure) {
      throw FileErrors.naming(folder.resolve(nextName()), failure);
    }
  }

  /** Ends the shard in hand, if there is one, and returns all that were written. */
  public List<ShardIndex> finish() throws IOException {
    if (draft != null) {
      try {
        shards.add(draft.finish(nextName()));
      } catch (IOException failure) {
        throw FileErrors.naming(folder.resolve(nextName()), failure);
      }
      draft = null;
    }
    return shards;
  }

  public long samples() {
    return samples;
  }

  /** How many of {@link #samples} have a seek index. */
  public long indexed() {
    return indexed;
  }

  /** Discards a shard that was not finished. */
  @Override
  public void close() throws IOException {
    try {
      if (draft != null) {
        draft.out.close();
      }
    } finally {
      Files.deleteIfExists(draft(folder));
    }
  }

  private String nextName() {
    return String.format(Locale.ROOT, "shard-%06d.tar", shards.size());
  }

  /** The shard in hand. */
  private final class Draft {
    private final OutputStream out;
    private final List<String> ids = new ArrayList<>();
    private final LongStream.Builder offsets = LongStream.builder();
    private final Map<String, Long> members = new TreeMap<>();
    private long length;
    private long objects;

    Draft() throws IOException {
      out = new BufferedOutputStream(Files.newOutputStream(draft(folder)), BUFFER_BYTES);
    }

    void add(Sample sample) throws IOException {
      byte[] stretch = BatchWriter.members(List.of(sample), samples++);
      out.write(stretch);
      ids.add(sample.id());
      offsets.add(length);
      length += stretch.length;
      float[][] boxes = sample.annotations().boxes();
      objects += boxes == null ? 0 : boxes.length;
      indexed += BatchWriter.image(sample).seekIndex() == null ? 0 : 1;
      Shard.countUnused(sample.members().keySet(), members);
    }

    ShardIndex finish(String name) throws IOException {
      out.write(new byte[BatchWriter.END_BYTES]);
      out.close();
      Files.move(draft(folder), folder.resolve(name));
      return new ShardIndex(name, objects, members, offsets.add(length).build().toArray(), ids);
    }
  }
}
