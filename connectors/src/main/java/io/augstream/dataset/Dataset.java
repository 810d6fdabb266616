package io.augstream.dataset;

import io.augstream.batch.Category;
import io.augstream.batch.Entry;
import io.augstream.batch.ImageNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * The samples of an INPUT, listed but not yet read.
 *
 * @param entries at least one, in the order of their files' names
 * @param classes what each label stands for; empty if the input does not say
 * @param objects the boxes of all samples
 * @param notes what was left out and why, and how the input was understood
 */
public record Dataset(
    List<Entry> entries, List<Category> classes, long objects, List<String> notes) {

  /**
   * Lists an image, a folder of images, a shard, a folder of shards, or a pattern for shards.
   *
   * @throws InputException if there is no sample in it, or it can be read in two ways, or the
   *     options don't fit it
   */
  public static Dataset open(Path input, DatasetOptions options) throws IOException {
    Folder folder = list(input, options);
    List<DataFile> shards = folder.files().stream().filter(Shards::isShard).toList();
    boolean oneFile = Files.isRegularFile(input) && shards.isEmpty();
    List<DataFile> images = oneFile ? folder.files() : folder.images();
    Dataset dataset =
        images.size() <= shards.size()
            ? Shards.read(folder, shards, Files.isDirectory(input), options)
            : ImageDataset.read(folder, images, options);
    if (dataset.entries().isEmpty()) {
      throw new InputException(input + " holds no images");
    }
    return dataset;
  }

  /** A line of totals, and then the notes. */
  public List<String> account() {
    String totals =
        "dataset: %s, %s, %s"
            .formatted(
                Notes.count(entries.size(), "sample"),
                classes.isEmpty() ? "no named classes" : Notes.count(classes.size(), "class"),
                Notes.count(objects, "object"));
    return Stream.concat(Stream.of(totals), notes.stream()).toList();
  }

  private static Folder list(Path input, DatasetOptions options) throws IOException {
    if (Files.isDirectory(input)) {
      Path masks = options.masks() == null ? null : options.masks().folder();
      return Folder.list(
          input, Stream.of(masks, options.output()).filter(Objects::nonNull).toList());
    }
    if (Files.isRegularFile(input)) {
      String option =
          switch (ImageNames.extension(input.toString())) {
            case "json" -> "--coco";
            case "yaml", "yml" -> "--yolo";
            case "txt" -> "--list";
            default -> null;
          };
      if (option != null) {
        throw new InputException(
            input + " is no image; INPUT is the folder of images, and this file follows " + option);
      }
      DataFile file = new DataFile(input.getFileName().toString(), input);
      Shards.refuseIfCompressed(file);
      return new Folder(List.of(file), List.of());
    }
    if (Files.exists(input)) {
      throw new InputException(input + " is a pipe or a device; save it to a file first");
    }
    List<DataFile> matches = ShardPattern.expand(input);
    if (matches.isEmpty()) {
      throw new InputException(input + ": no such file or folder");
    }
    return new Folder(matches, List.of());
  }
}
