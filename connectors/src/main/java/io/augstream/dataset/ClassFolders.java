package io.augstream.dataset;

import io.augstream.batch.Category;
import io.augstream.batch.Entry;
import io.augstream.sample.Annotations;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Labels from subfolders, numbered from 0 in the order of their names, as torchvision does. */
final class ClassFolders implements Labels {
  private final Map<String, Annotations> labels = new LinkedHashMap<>();

  /** A subfolder with no image keeps its number, so that a split which lacks a class agrees. */
  ClassFolders(Folder folder, List<Listed> images, Notes notes) {
    Set<String> withImages = images.stream().map(Listed::subfolder).collect(Collectors.toSet());
    if (folder.subfolders().stream().noneMatch(withImages::contains)) {
      return;
    }
    List<String> empty = new ArrayList<>();
    for (String name : folder.subfolders()) {
      if (!withImages.contains(name)) {
        empty.add(name + "/ is class " + labels.size());
      }
      labels.put(name, Annotations.ofLabel(labels.size()));
    }
    notes.add(empty.size(), "class folder", "with no image: " + Notes.some(empty));
    notes.add(
        images.stream().filter(image -> image.subfolder().isEmpty()).count(),
        "image",
        "beside the class folders, and so with no label");
  }

  @Override
  public List<Entry> entries(Listed image) {
    Annotations label = labels.getOrDefault(image.subfolder(), Annotations.NONE);
    return List.of(Entry.of(image.name(), limits -> image.sample(limits).with(label)));
  }

  @Override
  public List<Category> classes() {
    return Category.numbered(List.copyOf(labels.keySet()));
  }
}
