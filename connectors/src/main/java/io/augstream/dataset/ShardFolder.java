package io.augstream.dataset;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.augstream.batch.Category;
import io.augstream.batch.JsonValues;
import io.augstream.batch.PackFolder;
import io.augstream.batch.PackManifest;
import io.augstream.batch.ShardIndex;
import io.augstream.batch.TextFiles;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a folder of shards says of them: by its manifest or, where it has none, its classes.txt. */
record ShardFolder(List<Category> classes, Map<String, ShardIndex> indexes, Notes notes) {
  /**
   * Reads that.
   *
   * @param whole whether every shard that was packed must be there
   * @throws InputException if the folder is unfinished, or is not whole
   */
  static ShardFolder open(Path folder, boolean whole, Notes notes) throws IOException {
    Path file = folder.resolve(PackManifest.FILE);
    Path names = folder.resolve(PackFolder.CLASSES);
    Stream.of(file, names, folder.resolve("rejected.jsonl")).forEach(notes::accountFor);
    if (!Files.exists(file)) {
      List<String> classes =
          Files.isRegularFile(names) ? TextFiles.text(names).lines().toList() : List.of();
      return new ShardFolder(Category.numbered(classes), Map.of(), notes);
    }
    PackManifest manifest;
    try (InputStream in = Files.newInputStream(file)) {
      manifest = PackManifest.read(in);
    } catch (JsonProcessingException | CharConversionException malformed) {
      throw new InputException(file + " is damaged: " + JsonValues.describe(malformed));
    }
    if (!manifest.finished()) {
      throw new InputException(
          file.toAbsolutePath().getParent()
              + " is unfinished: its pack was stopped, or is still running; run the pack again");
    }
    Map<String, ShardIndex> indexes = new HashMap<>();
    for (ShardIndex shard : manifest.shards()) {
      indexes.put(shard.name(), shard);
      if (whole && !Files.exists(folder.resolve(shard.name()))) {
        throw new InputException(
            ("%s is missing, one of the %d that were packed; copy it there, or name the others by a"
                    + " quoted pattern such as '%s'")
                .formatted(
                    folder.resolve(shard.name()),
                    manifest.shards().size(),
                    folder.resolve("*.tar")));
      }
    }
    return new ShardFolder(manifest.classes(), indexes, notes);
  }

  /** Null for a shard that the manifest, if there is one, does not describe. */
  @Nullable ShardIndex index(Path shard) throws IOException {
    ShardIndex index = indexes.get(shard.getFileName().toString());
    if (index == null && !indexes.isEmpty()) {
      notes.add(shard + " was not packed with the shards beside it, and is read too");
    }
    if (index != null && index.bytes() != Files.size(shard)) {
      throw new InputException(
          "%s is cut short or was changed: it has %d bytes, and was packed with %d"
              .formatted(shard, Files.size(shard), index.bytes()));
    }
    return index;
  }
}
