package io.augstream.batch;

import io.augstream.image.Bytes;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Fault;
import io.augstream.sample.Limits;
import io.augstream.sample.Sample;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A WebDataset tar on disk. Listing reads headers and ids, and leaves the images where they are.
 */
public final class Shard implements Archive, AutoCloseable {
  private final FileChannel channel;
  private final long size;

  private Shard(Path file) throws IOException {
    channel = FileChannel.open(file);
    size = channel.size();
  }

  /**
   * Lists a shard's samples. Damage to the tar itself is one more entry, which is rejected.
   *
   * @param name the shard's part in the ids of samples that state none
   */
  public static List<Entry> list(Path file, String name) throws IOException {
    try (Shard shard = new Shard(file)) {
      TarListing listing = TarListing.of(shard);
      String prefix = name + "/";
      List<Entry> entries = new ArrayList<>();
      for (Stem stem : MemberGroup.stems(listing.members(), shard)) {
        entries.add(Entry.of(stem.id(shard, prefix), limits -> load(file, stem, prefix, limits)));
      }
      BadSampleException damage = listing.damage() != null ? listing.damage() : shard.unended();
      if (damage != null) {
        entries.add(Entry.rejected(name, damage));
      }
      return entries;
    } catch (UncheckedIOException failure) {
      throw Objects.requireNonNull(failure.getCause());
    }
  }

  /** A download that broke off between two members shows only in the missing end marker. */
  private @Nullable BadSampleException unended() {
    boolean ended =
        size >= TarHeader.BLOCK
            && new TarHeader(read(size - TarHeader.BLOCK, TarHeader.BLOCK)).isBlank();
    return ended
        ? null
        : new BadSampleException(
            Fault.CUT_SHORT, "the shard is cut short: it has no end marker, and may lack samples");
  }

  private static Sample load(Path file, Stem stem, String prefix, Limits limits) {
    try (Shard shard = new Shard(file)) {
      stem.checkBytes(limits);
      return stem.sample(shard, prefix);
    } catch (IOException failure) {
      throw FileErrors.unreadable("the shard", failure);
    } catch (UncheckedIOException failure) {
      throw FileErrors.unreadable("the shard", Objects.requireNonNull(failure.getCause()));
    }
  }

  @Override
  public long size() {
    return size;
  }

  @Override
  public Bytes read(long offset, int length) {
    byte[] bytes = new byte[length];
    ByteBuffer buffer = ByteBuffer.wrap(bytes);
    try {
      while (buffer.hasRemaining()) {
        if (channel.read(buffer, offset + buffer.position()) < 0) {
          throw new EOFException("the shard shrank while it was being read");
        }
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    return Bytes.of(bytes);
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
