package io.augstream.dataset;

import io.augstream.batch.Category;
import io.augstream.batch.Entry;
import io.augstream.sample.Annotations;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Chooses a folder's images by their split, and gives them their targets. */
final class ImageDataset {
  private ImageDataset() {}

  static Dataset read(Folder folder, List<DataFile> found, DatasetOptions options)
      throws IOException {
    Notes notes = new Notes();
    MaskFolder masks = options.masks() == null ? null : new MaskFolder(options.masks(), notes);
    YoloLayout yolo = options.yolo() == null ? null : new YoloLayout(options.yolo(), notes);
    List<DataFile> all = masks == null ? found : masks.withoutMasks(found);
    List<Entry> missing = new ArrayList<>();
    List<DataFile> split = null;
    if (options.list() != null) {
      split = SplitList.select(options.list(), all, options.imageSuffix(), notes, missing::add);
    } else if (yolo != null) {
      split = yolo.select(all, options.subfolders() != null);
    }
    if (split == null && options.coco() == null && options.subfolders() == null) {
      Splits.refuseMixedFolders(all, options.hasTargets());
    }
    List<DataFile> images = split == null ? all : split;

    Labels labels = Labels.NONE;
    if (options.coco() != null) {
      labels = new CocoLabels(options.coco(), options, images, notes);
    } else if (yolo != null) {
      labels = new YoloLabels(yolo, options, images, notes);
    } else if (masks == null && options.subfolders() != DatasetOptions.Subfolders.MERGE) {
      labels = new ClassFolders(folder, all, notes);
    }
    Map<DataFile, List<Entry>> samples = new LinkedHashMap<>();
    for (DataFile image : images) {
      samples.put(image, labels.entries(image));
    }
    samples.values().removeIf(List::isEmpty);
    if (masks != null) {
      masks.addTo(samples);
    }
    if (options.hasTargets()) {
      TurnedPictures.settle(samples, options);
    }

    notes.leaveOutOthers(folder.without(found), "other than images");
    List<Category> classes = labels.classes();
    return new Dataset(
        Stream.concat(samples.values().stream().flatMap(List::stream), missing.stream()).toList(),
        classes.isEmpty() && masks != null ? masks.classes() : classes,
        labels.objects(),
        notes.lines());
  }

  /** Labels from subfolders, numbered from 0 in the order of their names, as torchvision does. */
  private static final class ClassFolders implements Labels {
    private final Map<String, Annotations> labels = new LinkedHashMap<>();

    /** A subfolder with no image keeps its number, so that a split which lacks a class agrees. */
    ClassFolders(Folder folder, List<DataFile> images, Notes notes) {
      Set<String> withImages = images.stream().map(DataFile::subfolder).collect(Collectors.toSet());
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
    public List<Entry> entries(DataFile image) {
      Annotations label = labels.getOrDefault(image.subfolder(), Annotations.NONE);
      return List.of(Entry.of(image.name(), limits -> image.sample(limits).with(label)));
    }

    @Override
    public List<Category> classes() {
      return Category.numbered(List.copyOf(labels.keySet()));
    }
  }
}
