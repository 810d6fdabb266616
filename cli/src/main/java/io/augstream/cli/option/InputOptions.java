package io.augstream.cli.option;

import io.augstream.cli.console.CommandException;
import io.augstream.cli.console.ErrorReporter;
import io.augstream.dataset.Dataset;
import io.augstream.dataset.DatasetOptions;
import io.augstream.dataset.KeypointShape;
import io.augstream.sample.TargetsOn;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options that say how an INPUT is read, and the account of what was. */
public final class InputOptions {
  /** Describes INPUT in a command's help. */
  public static final String INPUT =
      "An image, a folder (flat, or one subfolder per class), or WebDataset shards: a tar, a folder"
          + " of them, or a quoted pattern such as 'train-{000..127}.tar'.";

  @Option(
      names = "--list",
      paramLabel = "FILE",
      description = "Read only the images that it names, one on each line, as VOC's train.txt.")
  private @Nullable Path list;

  @Option(
      names = "--subfolders",
      paramLabel = "WHAT",
      description =
          "Where their names look like splits: classes takes them as classes all the same, and"
              + " merge reads them as one dataset, with no labels from folders.")
  private DatasetOptions.@Nullable Subfolders subfolders;

  @Option(
      names = "--masks",
      paramLabel = "DIR",
      description = "Lossless images of class ids, paired with the images by name.")
  private @Nullable Path masks;

  @Option(
      names = "--image-suffix",
      paramLabel = "TEXT",
      description = "What an image's name has that its mask's lacks, such as _leftImg8bit.")
  private String imageSuffix = "";

  @Option(
      names = "--mask-suffix",
      paramLabel = "TEXT",
      description = "What a mask's name has that its image's lacks, such as _gtFine_labelIds.")
  private String maskSuffix = "";

  @Option(
      names = "--label-map",
      paramLabel = "FILE",
      description =
          "The classes' colours in the masks, as in CVAT's labelmap.txt (default: that file, in or"
              + " beside the masks' folder).")
  private @Nullable Path labelMap;

  @Option(
      names = "--coco",
      paramLabel = "FILE",
      description = "COCO annotations: which images, and their boxes, keypoints and segments.")
  private @Nullable Path coco;

  @Option(
      names = "--per-box",
      description = "With --coco, make a sample of each annotation that has joints.")
  private boolean perBox;

  @Option(
      names = "--crowds",
      paramLabel = "WHAT",
      description =
          "With --coco, keep or drop the annotations that are marked iscrowd or ignore (default:"
              + " drop, but stop if all are).")
  private DatasetOptions.@Nullable Crowds crowds;

  @Option(
      names = "--yolo",
      paramLabel = "PATH",
      description = "A folder of YOLO text labels, paired by name, or a dataset's data.yaml.")
  private @Nullable Path yolo;

  @Option(
      names = "--split",
      paramLabel = "NAME",
      description = "With a data.yaml, which of its splits to read, such as train.")
  private @Nullable String split;

  @Option(
      names = "--kpt-shape",
      paramLabel = "K,D",
      converter = Pose.class,
      description =
          "With --yolo, each box has K keypoints of D numbers, as in 17,3; or none, for polygons.")
  private @Nullable KeypointShape pose;

  @Option(
      names = "--no-segments",
      description = "Ignore the annotations' outlines, and so make no instance masks.")
  private boolean noSegments;

  @Option(
      names = "--targets-on",
      paramLabel = "PICTURE",
      description =
          "Where EXIF turns a picture, which one its targets were drawn on: upright, as viewers"
              + " show it, or stored (default: stop if that is in doubt).")
  private @Nullable TargetsOn targetsOn;

  private List<String> account = List.of();

  /** Ends a command with the account of each dataset that it read. */
  public static void printAccounts(CommandSpec command, PrintWriter err) {
    if (command.userObject() instanceof InputOptions input) {
      input.account.forEach(line -> err.println(ErrorReporter.oneLine(line)));
    }
    command.mixins().values().forEach(mixin -> printAccounts(mixin, err));
  }

  public Dataset open(Path input) throws IOException {
    return open(input, null, false);
  }

  /**
   * Lists the input, for a command whose output folder may lie within it.
   *
   * @param allMembers whether a shard's samples come with the members that no output holds
   */
  public Dataset open(Path input, @Nullable Path output, boolean allMembers) throws IOException {
    refuse(coco != null && yolo != null, "give --coco or --yolo, not both");
    refuse(list != null && split != null, "give --list or --split, not both");
    refuse(perBox && coco == null, "--per-box needs --coco");
    refuse(crowds != null && coco == null, "--crowds needs --coco");
    refuse(pose != null && yolo == null, "--kpt-shape needs --yolo");
    refuse(split != null && yolo == null, "--split needs --yolo");
    refuse(labelMap != null && masks == null, "--label-map needs --masks");
    refuse(
        masks == null && !(imageSuffix + maskSuffix).isEmpty(),
        "--image-suffix and --mask-suffix need --masks");
    Dataset dataset =
        Dataset.open(
            input,
            new DatasetOptions(
                masks == null
                    ? null
                    : new DatasetOptions.Masks(masks, imageSuffix, maskSuffix, labelMap),
                coco == null ? null : new DatasetOptions.Coco(coco, perBox, crowds),
                yolo == null ? null : new DatasetOptions.Yolo(yolo, pose, split),
                list,
                !noSegments,
                targetsOn,
                subfolders,
                output,
                allMembers));
    account = dataset.account();
    return dataset;
  }

  private static void refuse(boolean wrong, String problem) {
    if (wrong) {
      throw CommandException.wrongCall(problem);
    }
  }

  static final class Pose implements ITypeConverter<KeypointShape> {
    @Override
    public KeypointShape convert(String text) {
      return KeypointShape.parse(text)
          .orElseThrow(
              () ->
                  new TypeConversionException(
                      "'" + text + "' is not the number of joints and then 2 or 3, as in 17,3"));
    }
  }
}
