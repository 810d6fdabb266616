package io.augstream.dataset;

import io.augstream.batch.Entry;
import io.augstream.sample.Annotations;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Labels from subfolders, numbered from 0 in the order of their names, as torchvision does. */
final class ClassFolders {
  private final Map<String, Annotations> labels = new LinkedHashMap<>();

  /**
   * An empty subfolder keeps its number, so that a split which lacks a class agrees with the
   * others. One that holds only other files, such as annotations, is no class.
   */
  ClassFolders(Folder folder, List<Listed> images, List<String> notes) {
    Set<String> withImages = subfolders(images);
    Set<String> withFiles = subfolders(folder.files());
    if (folder.subfolders().stream().noneMatch(withImages::contains)) {
      return;
    }
    for (String name : folder.subfolders()) {
      if (withImages.contains(name) || !withFiles.contains(name)) {
        labels.put(name, Annotations.ofLabel(labels.size()));
      }
      if (!withImages.contains(name)) {
        notes.add(
            name
                + "/ holds no images, and "
                + (labels.containsKey(name) ? "keeps its class number" : "is no class"));
      }
    }
    if (withImages.contains("")) {
      notes.add("the images that lie beside the class folders have no label");
    }
  }

  List<String> names() {
    return List.copyOf(labels.keySet());
  }

  Entry entry(Listed image) {
    Annotations label = labels.getOrDefault(subfolder(image), Annotations.NONE);
    return Entry.of(image.name(), limits -> image.sample(limits).with(label));
  }

  private static Set<String> subfolders(List<Listed> files) {
    return files.stream().map(ClassFolders::subfolder).collect(Collectors.toSet());
  }

  private static String subfolder(Listed file) {
    return file.name().substring(0, Math.max(0, file.name().indexOf('/')));
  }
}
