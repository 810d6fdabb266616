package io.augstream.dataset;

import io.augstream.batch.Entry;
import io.augstream.batch.ImageNames;
import io.augstream.sample.Annotations;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Fault;
import io.augstream.sample.Sample;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Pairs images with masks by relative path and stem, less their suffixes. */
final class MaskFolder {
  private final Path folder;
  private final DatasetOptions options;
  private final Map<String, Listed> byStem = new HashMap<>();

  MaskFolder(Path folder, DatasetOptions options) throws IOException {
    this.folder = folder;
    this.options = options;
    for (Listed file : Folder.list(folder, List.of()).files()) {
      String stem = file.stemLess(options.maskSuffix());
      if (stem != null && ImageNames.extension(file.name()).equals("png")) {
        byStem.put(stem, file);
      }
    }
  }

  /** Leaves out the masks themselves, where they lie among the images. */
  List<Listed> imagesAmong(List<Listed> listed) {
    Set<Path> masks = new HashSet<>();
    byStem.values().forEach(mask -> masks.add(mask.path().toAbsolutePath().normalize()));
    List<Listed> images =
        listed.stream()
            .filter(file -> !masks.contains(file.path().toAbsolutePath().normalize()))
            .toList();
    if (images.stream().noneMatch(image -> byStem.containsKey(stem(image)))) {
      throw new InputException(
          "no image has a mask: "
              + missing(listed.get(0))
              + "; --image-suffix and --mask-suffix say how the names differ");
    }
    return images;
  }

  Entry withMask(Entry entry, Listed image) {
    Listed mask = byStem.get(stem(image));
    if (mask == null) {
      return Entry.rejected(entry.id(), new BadSampleException(Fault.BAD_TARGETS, missing(image)));
    }
    return Entry.of(
        entry.id(),
        limits -> {
          Sample sample = entry.load(limits);
          Annotations given = sample.annotations();
          return sample.with(
              new Annotations(
                  given.label(),
                  mask.read("the mask", limits),
                  given.boxes(),
                  given.boxLabels(),
                  given.keypoints(),
                  given.segments(),
                  given.frame()));
        });
  }

  private String stem(Listed image) {
    return Objects.requireNonNullElse(image.stemLess(options.imageSuffix()), image.stem());
  }

  private String missing(Listed image) {
    String suffix = options.maskSuffix().replaceFirst("\\.png$", "");
    return "there is no mask " + stem(image) + suffix + ".png in " + folder;
  }
}
