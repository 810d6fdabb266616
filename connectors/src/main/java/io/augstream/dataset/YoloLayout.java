package io.augstream.dataset;

import io.augstream.batch.ImageNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where a YOLO dataset has its label files, class names and splits. */
final class YoloLayout {
  private final DatasetOptions.Yolo given;
  private final Notes notes;
  private final @Nullable DataYaml yaml;

  YoloLayout(DatasetOptions.Yolo given, Notes notes) {
    this.given = given;
    this.notes = notes;
    if (!Files.exists(given.path())) {
      throw new InputException(given.path() + ": no such folder or file");
    }
    yaml = Files.isDirectory(given.path()) ? null : new DataYaml(given.path());
    if (yaml == null && given.split() != null) {
      throw new InputException("--split needs --yolo to name a data.yaml");
    }
    notes.accountFor(given.path());
  }

  Path path() {
    return given.path();
  }

  /** Whether the names are all the classes that there are. A classes.txt is often out of date. */
  boolean statesClasses() {
    return yaml != null;
  }

  List<String> names() throws IOException {
    if (yaml != null) {
      return yaml.names();
    }
    Path file = SideFiles.near(given.path(), "classes.txt", "obj.names").orElse(null);
    if (file == null) {
      return List.of();
    }
    notes.accountFor(file);
    return String.join("\n", SideFiles.lines(file)).stripTrailing().lines().toList();
  }

  /** Null if neither the user nor the data.yaml says. */
  @Nullable KeypointShape pose() {
    if (yaml != null && !yaml.flipPairs().isEmpty()) {
      notes.add(
          "its flip_idx means that a pipeline which mirrors needs targets: {flip_pairs: "
              + yaml.flipPairs()
              + "}");
    }
    return given.pose() != null || yaml == null ? given.pose() : yaml.pose();
  }

  /** The label files, each named as the image that it is for. */
  List<Listed> files(List<Listed> images) throws IOException {
    if (yaml == null) {
      return textFiles(given.path(), images);
    }
    List<Listed> files = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (Listed image : images) {
      if (seen.add(image.folder())) {
        Path folder = labelsOf(image);
        if (Files.isDirectory(folder)) {
          textFiles(folder, images).stream()
              .filter(file -> file.folder().isEmpty())
              .forEach(file -> files.add(new Listed(image.folder() + file.name(), file.path())));
        }
      }
    }
    Path beside = given.path().resolveSibling("labels");
    return files.isEmpty() && Files.isDirectory(beside) ? textFiles(beside, images) : files;
  }

  /**
   * The images of the split that the user named, or of the only one that INPUT holds. Null if no
   * split of a data.yaml holds any.
   */
  @Nullable List<Listed> select(List<Listed> images, boolean merge) throws IOException {
    if (yaml == null) {
      return null;
    }
    Map<String, List<Listed>> splits = new LinkedHashMap<>();
    for (Map.Entry<String, List<Path>> split : yaml.splits().entrySet()) {
      splits.put(split.getKey(), within(split.getValue(), images));
    }
    splits.values().removeIf(List::isEmpty);
    String name = given.split();
    if (name != null && !splits.containsKey(name)) {
      throw new InputException(
          "%s has no split %s with images of the input%s"
              .formatted(
                  path(), name, splits.isEmpty() ? "" : ", only " + Notes.some(splits.keySet())));
    }
    if (name == null) {
      if (splits.isEmpty() || merge) {
        return null;
      }
      if (splits.values().stream().distinct().count() > 1) {
        throw new InputException(
            "the input holds the splits %s of %s; choose one with --split, or give its folder as INPUT"
                .formatted(String.join(" and ", splits.keySet()), path()));
      }
      name = splits.keySet().iterator().next();
    }
    List<Listed> chosen = Objects.requireNonNull(splits.get(name));
    notes.leftOut(images.size() - chosen.size(), "image", "not in the split " + name);
    return chosen;
  }

  /** A split is made of folders of images, and of text files that list some. */
  private List<Listed> within(List<Path> parts, List<Listed> images) throws IOException {
    Set<Listed> held = new HashSet<>();
    for (Path part : parts) {
      if (Files.isDirectory(part)) {
        Map<String, Boolean> byFolder = new HashMap<>();
        for (Listed image : images) {
          if (!byFolder.containsKey(image.folder())) {
            byFolder.put(
                image.folder(),
                image.path().resolveSibling(".").toRealPath().startsWith(part.toRealPath()));
          }
        }
        images.stream().filter(it -> byFolder.getOrDefault(it.folder(), false)).forEach(held::add);
      } else {
        notes.accountFor(part);
        List<String> names = SplitList.names(part).stream().distinct().toList();
        Pairing<String> listed = new Pairing<>(images, "", names, line -> line, part);
        images.stream().filter(image -> listed.of(image) != null).forEach(held::add);
      }
    }
    return images.stream().filter(held::contains).toList();
  }

  /** As in Ultralytics, the last folder called images becomes labels; with none, it is the same. */
  private static Path labelsOf(Listed image) {
    String folder = image.absolute().getParent() + "/";
    return Path.of(folder.replaceFirst("(?s)^(.*)/images/", "$1/labels/"));
  }

  /** All but the list of classes that labelImg leaves among them. */
  private static List<Listed> textFiles(Path folder, List<Listed> images) throws IOException {
    return Folder.list(folder, List.of()).files().stream()
        .filter(file -> ImageNames.extension(file.name()).equals("txt"))
        .filter(
            file ->
                !file.name().equals("classes.txt")
                    || images.stream().anyMatch(it -> it.stem().equals("classes")))
        .toList();
  }
}
