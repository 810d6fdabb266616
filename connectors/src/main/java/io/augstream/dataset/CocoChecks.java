package io.augstream.dataset;

import io.augstream.image.Size;
import java.nio.file.Path;
import java.util.List;

/** Stops a COCO file whose annotations, taken together, show that it would be misread. */
final class CocoChecks {
  /** So many boxes past the picture's edge are no slips of the hand. */
  private static final int FEWEST_OVERHANGING = 3;

  private CocoChecks() {}

  /** Takes those of its images that the input has. */
  static void check(DatasetOptions.Coco given, CocoFile coco, List<CocoFile.Image> images) {
    Path file = given.file();
    List<CocoAnnotation> objects =
        images.stream()
            .flatMap(image -> image.annotations.stream())
            .filter(it -> !it.isCaption())
            .toList();
    if (!coco.annotations.isEmpty()
        && coco.images.stream().allMatch(image -> image.annotations.isEmpty())) {
      throw new InputException(
          "no annotation of " + file + " has the image_id of an image that it lists");
    }
    CocoAnnotation flawed = objects.stream().filter(it -> it.flaw != null).findFirst().orElse(null);
    if (flawed != null
        && objects.stream().allMatch(it -> it.flaw != null || it.isWithinOnePixel())) {
      throw new InputException(
          "no annotation of %s can be used; as for %s, %s"
              .formatted(file, flawed.name(), flawed.flaw));
    }
    if (given.crowds() == null && !objects.isEmpty() && objects.stream().allMatch(it -> it.crowd)) {
      throw new InputException(
          ("every annotation of %s is marked as a crowd, which is how CVAT exports masks; give"
                  + " --crowds keep to read them as objects, or --crowds drop to have no boxes")
              .formatted(file));
    }
    refuseCorners(file, images);
  }

  /** Read as two corners, every box would lie in its picture; read as COCO says, many do not. */
  private static void refuseCorners(Path file, List<CocoFile.Image> images) {
    int boxes = 0;
    int overhanging = 0;
    for (CocoFile.Image image : images) {
      Size size = image.size();
      for (CocoAnnotation object : image.annotations) {
        if (size != null && object.flaw == null && !object.isCaption()) {
          float[] box = object.box;
          float width = box[2] - box[0];
          float height = box[3] - box[1];
          if (width <= box[0]
              || height <= box[1]
              || width > size.width() + 1
              || height > size.height() + 1) {
            return;
          }
          boxes++;
          overhanging += box[2] > 1.05 * size.width() || box[3] > 1.05 * size.height() ? 1 : 0;
        }
      }
    }
    if (overhanging >= Math.max(FEWEST_OVERHANGING, boxes / 10)) {
      throw new InputException(
          ("the boxes of %s look like x1, y1, x2, y2, since %d of %d would pass their picture's"
                  + " edge; COCO's are x, y, width and height")
              .formatted(file, overhanging, boxes));
    }
  }
}
