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
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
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
   * A shard's samples, and what else there is to say of it.
   *
   * @param members how many samples have each member that is neither image, target nor caption
   * @param strays the files that belong to no sample
   */
  public record Listing(
      List<Entry> entries, long objects, Map<String, Long> members, List<String> strays) {}

  /**
   * Lists a shard by its headers. Damage to the tar itself is one more entry, which is rejected.
   *
   * @param name the shard's part in the ids of samples that state none
   * @param allMembers whether samples come with the members that no output holds
   */
  public static Listing list(Path file, String name, boolean allMembers) throws IOException {
    try (Shard shard = new Shard(file)) {
      TarListing listing = TarListing.of(shard);
      String prefix = name + "/";
      List<Entry> entries = new ArrayList<>();
      List<String> strays = new ArrayList<>();
      Map<String, Long> members = new TreeMap<>();
      long objects = 0;
      for (Stem whole : MemberGroup.stems(listing.members(), shard, strays::add)) {
        SampleJson.Summary summary = whole.summary(shard);
        objects += summary.boxes();
        countUnused(whole.others().keySet(), members);
        Stem stem = allMembers ? whole : whole.lessUnused();
        entries.add(
            Entry.of(
                stem.id(summary, prefix),
                limits -> load(file, opened -> sample(stem, opened, prefix, limits))));
      }
      BadSampleException damage = listing.damage() != null ? listing.damage() : shard.unended();
      if (damage != null) {
        entries.add(Entry.rejected(name, damage));
      }
      return new Listing(entries, objects, members, strays);
    } catch (UncheckedIOException failure) {
      throw Objects.requireNonNull(failure.getCause());
    }
  }

  /** Lists a shard by what the manifest says of it, and reads nothing. */
  public static Listing list(Path file, ShardIndex index, boolean allMembers) {
    List<Entry> entries = new ArrayList<>(index.ids().size());
    for (int place = 0; place < index.ids().size(); place++) {
      entries.add(new Indexed(file, index, place, allMembers));
    }
    return new Listing(entries, index.objects(), index.members(), List.of());
  }

  static void countUnused(Set<String> members, Map<String, Long> counts) {
    members.stream()
        .filter(extension -> !Captions.isCaption(extension))
        .forEach(extension -> counts.merge(extension, 1L, Long::sum));
  }

  /** A sample that is one stretch of its shard, and is read in one call. */
  private record Indexed(Path file, ShardIndex index, int place, boolean allMembers)
      implements Entry {
    @Override
    public String id() {
      return index.ids().get(place);
    }

    @Override
    public Sample load(Limits limits) {
      long start = index.offsets()[place];
      Extent extent = new Extent(start, Math.max(0, index.offsets()[place + 1] - start));
      Archive stretch = Archive.of(Shard.load(file, shard -> extent.read(shard, id())));
      TarListing listing = TarListing.of(stretch);
      List<Stem> stems = MemberGroup.stems(listing.members(), stretch);
      if (listing.damage() == null && stems.size() == 1) {
        Stem stem = allMembers ? stems.get(0) : stems.get(0).lessUnused();
        Sample sample = sample(stem, stretch, "", limits);
        if (sample.id().equals(id())) {
          return sample;
        }
      }
      throw new BadSampleException(
          Fault.BAD_RECORD,
          "%s is damaged, or is not the shard that was packed: the sample is not at byte %d"
              .formatted(index.name(), start));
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

  private static Sample sample(Stem stem, Archive archive, String prefix, Limits limits) {
    stem.checkBytes(limits);
    return stem.sample(archive, prefix);
  }

  private static <T> T load(Path file, Function<Shard, T> reader) {
    try (Shard shard = new Shard(file)) {
      return reader.apply(shard);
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
