package io.augstream.dataset;

import io.augstream.batch.Entry;
import io.augstream.batch.ImageNames;
import io.augstream.codec.ImageHeaders;
import io.augstream.image.EncodedImage;
import io.augstream.image.Size;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Limits;
import io.augstream.sample.Sample;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Pairs images with YOLO label files by relative path and stem. One with no file has no boxes. */
final class YoloLabels {
  private final Map<String, Listed> byStem = new HashMap<>();
  private final boolean readsSegments;
  private final boolean outlined;

  YoloLabels(Path folder, boolean segments, List<Listed> images, List<String> notes)
      throws IOException {
    for (Listed file : Folder.list(folder, List.of()).files()) {
      if (ImageNames.extension(file.name()).equals("txt")) {
        byStem.put(file.stem(), file);
      }
    }
    List<Listed> paired =
        images.stream().map(image -> byStem.get(image.stem())).filter(Objects::nonNull).toList();
    if (paired.isEmpty()) {
      throw new InputException(
          "no image has labels: there is no " + images.get(0).stem() + ".txt in " + folder);
    }
    if (paired.size() < images.size()) {
      notes.add(images.size() - paired.size() + " images have no label file, and so no boxes");
    }
    readsSegments = segments;
    outlined = startsWithOutlines(paired);
  }

  Entry entry(Listed image) {
    Listed file = byStem.get(image.stem());
    return Entry.of(
        image.name(),
        limits -> {
          Sample sample = image.sample(limits);
          Size size =
              ImageHeaders.read(((EncodedImage) sample.picture()).bytes(), limits).upright();
          YoloFile labels = file == null ? new YoloFile(List.of()) : YoloFile.read(file, limits);
          return sample.with(
              labels.targets(size, readsSegments && (outlined || labels.hasOutlines())));
        });
  }

  /** The first file with objects tells, so that an image with none has the same tensors. */
  private static boolean startsWithOutlines(List<Listed> files) {
    for (Listed file : files) {
      try {
        YoloFile labels = YoloFile.read(file, Limits.DEFAULT);
        if (!labels.shapes().isEmpty()) {
          return labels.hasOutlines();
        }
      } catch (BadSampleException bad) {
        // Its image is rejected when it is loaded.
      }
    }
    return false;
  }
}
