package io.augstream.dataset;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One split of a data.yaml, which is made of folders of images and of text files that list some.
 *
 * @param images those of the input that it holds
 * @param absent the names in its lists that stand for no one image of the input
 * @param unfound its folders and lists that don't exist, as written
 */
record YoloSplit(String name, List<DataFile> images, List<String> absent, List<String> unfound) {
  /** The images of the split with this name, or of the only one that the input holds; else null. */
  static @Nullable List<DataFile> select(
      DataYaml yaml, @Nullable String name, List<DataFile> images, Notes notes) throws IOException {
    List<YoloSplit> all = new ArrayList<>();
    for (Map.Entry<String, List<String>> split : yaml.splits().entrySet()) {
      all.add(read(yaml, split.getKey(), split.getValue(), images, notes));
    }
    List<YoloSplit> held = all.stream().filter(split -> !split.images.isEmpty()).toList();
    List<YoloSplit> fitting =
        held.stream().filter(it -> name == null || it.name.equals(name)).toList();
    if (fitting.isEmpty()) {
      refuseUnfound(yaml, name, all);
      if (name == null) {
        return null;
      }
      throw new InputException(
          "%s has no split %s with images of the input%s"
              .formatted(
                  yaml.file, name, held.isEmpty() ? "" : ", only " + Notes.some(names(held))));
    }
    if (fitting.stream().map(YoloSplit::images).distinct().count() > 1) {
      throw new InputException(
          "the input holds the splits %s of %s; choose one with --split, or give its folder as INPUT"
              .formatted(String.join(" and ", names(fitting)), yaml.file));
    }
    YoloSplit split = fitting.get(0);
    notes.leftOut(images.size() - split.images.size(), "image", "not in the split " + split.name);
    notes.leftOut(split.absent, "image", "of the split " + split.name + " not in the input");
    notes.leftOut(split.unfound, "part", "of the split " + split.name + " not found");
    return split.images;
  }

  /** A folder's name shows its split wherever it has moved to, but only a list can say its own. */
  private static void refuseUnfound(DataYaml yaml, @Nullable String name, List<YoloSplit> splits) {
    for (YoloSplit split : splits) {
      for (String part : split.unfound) {
        if (name == null ? part.endsWith(".txt") : split.name.equals(name)) {
          throw new InputException(
              "%s has %s: %s, which is not at %s; mend its path, or give the split as INPUT or by --list"
                  .formatted(
                      yaml.file,
                      split.name,
                      part,
                      Notes.some(yaml.places(part).stream().map(Path::toString).toList())));
        }
      }
    }
  }

  private static YoloSplit read(
      DataYaml yaml, String name, List<String> parts, List<DataFile> images, Notes notes)
      throws IOException {
    Set<DataFile> held = new HashSet<>();
    List<String> absent = new ArrayList<>();
    List<String> unfound = new ArrayList<>();
    for (String part : parts) {
      List<Path> places = yaml.places(part).stream().filter(Files::exists).toList();
      if (places.isEmpty()) {
        unfound.add(part);
      } else if (Files.isDirectory(places.get(0))) {
        for (Path folder : places) {
          held.addAll(under(folder, images));
        }
      } else {
        notes.accountFor(places.get(0));
        List<String> lines = SplitList.names(places.get(0)).stream().distinct().toList();
        Pairing<String> listed = Pairing.byName(images, "", lines, line -> line, places.get(0));
        images.stream().filter(image -> listed.of(image) != null).forEach(held::add);
        absent.addAll(listed.unpairedOthers());
        absent.addAll(DataFile.names(List.copyOf(listed.doubts.keySet())));
      }
    }
    return new YoloSplit(name, images.stream().filter(held::contains).toList(), absent, unfound);
  }

  private static List<DataFile> under(Path folder, List<DataFile> images) throws IOException {
    List<Path> roots = List.of(folder.toAbsolutePath().normalize(), folder.toRealPath());
    Map<String, Boolean> byFolder = new HashMap<>();
    Predicate<DataFile> liesThere =
        image ->
            image.spellings().stream().anyMatch(path -> roots.stream().anyMatch(path::startsWith));
    return images.stream()
        .filter(image -> byFolder.computeIfAbsent(image.folder(), unused -> liesThere.test(image)))
        .toList();
  }

  private static List<String> names(List<YoloSplit> splits) {
    return splits.stream().map(YoloSplit::name).toList();
  }
}
