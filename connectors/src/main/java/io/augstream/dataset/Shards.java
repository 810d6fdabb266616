package io.augstream.dataset;

import io.augstream.batch.Category;
import io.augstream.batch.Compression;
import io.augstream.batch.Entry;
import io.augstream.batch.PackManifest;
import io.augstream.batch.Shard;
import io.augstream.batch.ShardIndex;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.apache.commons.lang3.function.Failable;

/** The shards among an input's files, with what their folders' manifests say of them. */
final class Shards {
  /** Includes archives that are not read, so that one is refused and not overlooked. */
  private static final List<String> ENDINGS =
      List.of(".tar", ".tgz", ".tar.gz", ".tar.zst", ".tar.xz", ".tar.bz2");

  private Shards() {}

  static boolean isShard(DataFile file) {
    String name = file.name().toLowerCase(Locale.ROOT);
    return ENDINGS.stream().anyMatch(name::endsWith);
  }

  /** A whole folder must have every shard that was packed; a file or a pattern names a part. */
  static Dataset read(Folder folder, List<DataFile> shards, boolean whole, DatasetOptions options)
      throws IOException {
    Notes notes = new Notes();
    Map<Path, ShardFolder> folders = new LinkedHashMap<>();
    for (DataFile file : folder.files()) {
      Path parent = Objects.requireNonNull(file.path().resolveSibling(".").normalize());
      if ((isShard(file) || file.path().endsWith(PackManifest.FILE))
          && !folders.containsKey(parent)) {
        folders.put(parent, ShardFolder.open(parent, whole, notes));
      }
    }
    if (!shards.isEmpty()
        && (options.hasTargets() || options.list() != null || options.targetsOn() != null)) {
      throw new InputException(
          "shards carry their own split and targets; --masks, --coco, --yolo, --list and"
              + " --targets-on are for folders of images");
    }
    if (whole && options.subfolders() == null) {
      Splits.refuseMixedShards(shards);
    }
    List<Shard.Listing> listings = list(shards, folders, options.allMembers());
    note(listings, options.allMembers(), notes);
    notes.leaveOutOthers(folder.without(shards), "other than shards");
    List<Entry> entries = new ArrayList<>();
    listings.forEach(listing -> entries.addAll(listing.entries()));
    return new Dataset(
        entries,
        classes(folders),
        listings.stream().mapToLong(Shard.Listing::objects).sum(),
        notes.lines());
  }

  static void refuseIfCompressed(DataFile file) throws IOException {
    Compression kind = Compression.of(file.start(Compression.START_BYTES)).orElse(null);
    if (kind != null) {
      throw new InputException(
          "%s is compressed with %s, and samples are read out of order; run %s on it first"
              .formatted(file.path(), kind, kind.remedy()));
    }
  }

  /** Side by side, since a shard that no manifest describes costs a read for every member. */
  private static List<Shard.Listing> list(
      List<DataFile> shards, Map<Path, ShardFolder> folders, boolean allMembers)
      throws IOException {
    List<Supplier<Shard.Listing>> listings = new ArrayList<>();
    for (DataFile shard : shards) {
      Path file = shard.path();
      ShardIndex index =
          Objects.requireNonNull(folders.get(file.resolveSibling(".").normalize())).index(file);
      if (index == null) {
        refuseIfCompressed(shard);
      }
      listings.add(
          index == null
              ? Failable.asSupplier(() -> Shard.list(file, shard.name(), allMembers))
              : () -> Shard.list(file, index, allMembers));
    }
    try {
      return listings.parallelStream().map(Supplier::get).toList();
    } catch (UncheckedIOException failure) {
      throw Objects.requireNonNull(failure.getCause());
    }
  }

  private static void note(List<Shard.Listing> listings, boolean allMembers, Notes notes) {
    notes.leftOut(
        listings.stream().flatMap(listing -> listing.strays().stream()).toList(),
        "tar member",
        "with no image of the same stem");
    Map<String, Long> unused = new TreeMap<>();
    listings.forEach(
        listing ->
            listing.members().forEach((name, count) -> unused.merge("." + name, count, Long::sum)));
    if (!allMembers) {
      notes.leftOut(
          unused.values().stream().mapToLong(Long::longValue).sum(),
          "tar member",
          "of a kind that no output holds (" + Notes.some(unused.keySet()) + ")");
    }
  }

  /** One label must mean one class throughout. */
  private static List<Category> classes(Map<Path, ShardFolder> folders) {
    Map<List<Category>, Path> lists = new LinkedHashMap<>();
    folders.forEach((path, folder) -> lists.putIfAbsent(folder.classes(), path));
    lists.remove(List.<Category>of());
    if (lists.size() > 1) {
      List<Path> differing = List.copyOf(lists.values());
      throw new InputException(
          "%s and %s were packed with different classes, so a label means two things; pack their images together"
              .formatted(differing.get(0), differing.get(1)));
    }
    return lists.keySet().stream().findFirst().orElse(List.of());
  }
}
