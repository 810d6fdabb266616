package io.augstream.dataset;

import io.augstream.batch.Category;
import io.augstream.batch.Entry;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Chooses a folder's images by their split, and gives them their targets. */
final class ImageDataset {
  private ImageDataset() {}

  static Dataset read(Folder folder, List<Listed> found, DatasetOptions options)
      throws IOException {
    Notes notes = new Notes();
    MaskFolder masks = options.masks() == null ? null : new MaskFolder(options.masks(), notes);
    YoloLayout yolo = options.yolo() == null ? null : new YoloLayout(options.yolo(), notes);
    List<Listed> all = masks == null ? found : masks.withoutMasks(found);
    List<Entry> missing = new ArrayList<>();
    List<Listed> split = null;
    if (options.list() != null) {
      split = SplitList.select(options.list(), all, options.imageSuffix(), notes, missing::add);
    } else if (yolo != null) {
      split = yolo.select(all, options.subfolders() != null);
    }
    if (split == null && options.coco() == null && options.subfolders() == null) {
      Splits.refuseMixedFolders(all, options.hasTargets());
    }
    List<Listed> images = split == null ? all : split;

    Labels labels = Labels.NONE;
    if (options.coco() != null) {
      labels = new CocoLabels(options.coco(), options, images, notes);
    } else if (yolo != null) {
      labels = new YoloLabels(yolo, options, images, notes);
    } else if (masks == null && options.subfolders() != DatasetOptions.Subfolders.MERGE) {
      labels = new ClassFolders(folder, all, notes);
    }
    Map<Listed, List<Entry>> samples = new LinkedHashMap<>();
    for (Listed image : images) {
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
}
