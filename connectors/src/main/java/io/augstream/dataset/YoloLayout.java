package io.augstream.dataset;

import io.augstream.batch.ImageNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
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
    Path folder = given.path().toAbsolutePath().normalize();
    Path labels =
        folder.getParent() != null && folder.getParent().endsWith("labels")
            ? folder.getParent()
            : folder;
    return SideFiles.readNear(
            List.of(given.path(), labels),
            List.of("classes.txt", "obj.names"),
            file -> String.join("\n", SideFiles.lines(file)).stripTrailing().lines().toList(),
            notes)
        .orElse(List.of());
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
  List<DataFile> files(List<DataFile> images) throws IOException {
    if (yaml == null) {
      return textFiles(given.path(), images);
    }
    List<DataFile> files = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (DataFile image : images) {
      if (seen.add(image.folder())) {
        labelsNear(image, images)
            .forEach(file -> files.add(new DataFile(image.folder() + file.name(), file.path())));
      }
    }
    Path beside = given.path().resolveSibling("labels");
    return files.isEmpty() && Files.isDirectory(beside) ? textFiles(beside, images) : files;
  }

  /** The images of a data.yaml's split; null if no split decides. */
  @Nullable List<DataFile> select(List<DataFile> images, boolean merge) throws IOException {
    if (yaml == null || (merge && given.split() == null)) {
      return null;
    }
    return YoloSplit.select(yaml, given.split(), images, notes);
  }

  /** As in Ultralytics, the last folder called images becomes labels; with none, it is the same. */
  private static List<DataFile> labelsNear(DataFile image, List<DataFile> images)
      throws IOException {
    for (Path path : image.spellings()) {
      Path folder =
          Path.of((path.getParent() + "/").replaceFirst("(?s)^(.*)/images/", "$1/labels/"));
      List<DataFile> files = Files.isDirectory(folder) ? textFiles(folder, images) : List.of();
      if (!files.isEmpty()) {
        return files.stream().filter(file -> file.folder().isEmpty()).toList();
      }
    }
    return List.of();
  }

  /** All but the list of classes that labelImg leaves among them. */
  private static List<DataFile> textFiles(Path folder, List<DataFile> images) throws IOException {
    return Folder.list(folder, List.of()).files().stream()
        .filter(file -> ImageNames.extension(file.name()).equals("txt"))
        .filter(
            file ->
                !file.name().equals("classes.txt")
                    || images.stream().anyMatch(it -> it.stem().equals("classes")))
        .toList();
  }
}
