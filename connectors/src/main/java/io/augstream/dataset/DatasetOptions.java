package io.augstream.dataset;

import io.augstream.sample.TargetsOn;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * How an INPUT is to be read. A null stands for what the user did not say.
 *
 * @param list a text file that names the split's images
 * @param segments whether outlines are read, where the annotations have them
 * @param output the folder that the caller writes to, which is no part of the input
 * @param allMembers whether a shard's samples come with the members that no output holds
 */
public record DatasetOptions(
    @Nullable Masks masks,
    @Nullable Coco coco,
    @Nullable Yolo yolo,
    @Nullable Path list,
    boolean segments,
    @Nullable TargetsOn targetsOn,
    @Nullable Subfolders subfolders,
    @Nullable Path output,
    boolean allMembers) {
  public static final DatasetOptions NONE = of(null, null, null);

  /**
   * A folder of masks.
   *
   * @param imageSuffix what an image's name has beyond the name that it shares with its mask
   * @param maskSuffix the same for a mask's name
   */
  public record Masks(
      Path folder, String imageSuffix, String maskSuffix, @Nullable Path labelMap) {}

  /**
   * A COCO file.
   *
   * @param perBox whether each annotation that has joints is a sample of its own
   */
  public record Coco(Path file, boolean perBox, @Nullable Crowds crowds) {}

  /**
   * A folder of YOLO labels, or a data.yaml.
   *
   * @param pose what follows each box
   * @param split the key in the data.yaml of the images to read
   */
  public record Yolo(Path path, @Nullable KeypointShape pose, @Nullable String split) {}

  /** What becomes of annotations that are marked as crowds, or as regions to ignore. */
  public enum Crowds {
    DROP,
    KEEP
  }

  /** What subfolders stand for, where their names are those of splits. */
  public enum Subfolders {
    CLASSES,
    MERGE
  }

  /** These targets, and the defaults for all else. */
  public static DatasetOptions of(@Nullable Masks masks, @Nullable Coco coco, @Nullable Yolo yolo) {
    return new DatasetOptions(masks, coco, yolo, null, true, null, null, null, false);
  }

  boolean hasTargets() {
    return masks != null || coco != null || yolo != null;
  }

  String imageSuffix() {
    return masks == null ? "" : masks.imageSuffix();
  }
}
