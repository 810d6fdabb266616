package io.augstream.dataset;

import io.augstream.batch.Category;
import io.augstream.batch.Entry;
import io.augstream.codec.ImageHeader;
import io.augstream.codec.ImageHeaders;
import io.augstream.image.EncodedImage;
import io.augstream.image.Size;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Limits;
import io.augstream.sample.Sample;
import io.augstream.sample.TargetsOn;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Gives images the objects of their YOLO label files. One with no file has no boxes. */
final class YoloLabels implements Labels {
  /** So many of the first objects tell whether a folder holds poses. */
  private static final int SAMPLED_LINES = 200;

  /** What the label files hold between them. */
  private record Totals(long objects, long flat, long scored, int classes, boolean outlined) {
    static final Totals NONE = new Totals(0, 0, 0, 0, false);

    static Totals of(YoloFile.Shape shape) {
      int solid = shape.hasArea() ? 1 : 0;
      return new Totals(
          solid, 1 - solid, shape.scored() ? 1 : 0, shape.label() + 1, shape.outlined());
    }

    Totals plus(Totals more) {
      return new Totals(
          objects + more.objects,
          flat + more.flat,
          scored + more.scored,
          Math.max(classes, more.classes),
          outlined || more.outlined);
    }
  }

  private final Pairing<DataFile> pairing;
  private final KeypointShape pose;
  private final List<String> names;
  private final int classLimit;
  private final Totals totals;
  private final boolean segments;
  private final boolean onStored;

  YoloLabels(YoloLayout layout, DatasetOptions options, List<DataFile> images, Notes notes)
      throws IOException {
    List<DataFile> files = layout.files(images);
    files.forEach(file -> notes.accountFor(file.path()));
    pairing = Pairing.byStem(images, options.imageSuffix(), files, DataFile::stem, layout.path());
    pairing.requireAny("a label file has its image's stem, and ends in .txt", notes);
    List<DataFile> paired = images.stream().map(pairing::of).filter(Objects::nonNull).toList();
    KeypointShape stated = layout.pose();
    if (stated == null) {
      refuseIfPose(layout.path(), paired);
    }
    pose = Objects.requireNonNullElse(stated, KeypointShape.NONE);
    names = layout.names();
    classLimit = layout.statesClasses() ? names.size() : YoloLine.MOST_CLASSES;
    totals = paired.parallelStream().map(this::totals).reduce(Totals.NONE, Totals::plus);
    segments = options.segments() && totals.outlined();
    onStored = options.targetsOn() == TargetsOn.STORED;

    Map<Boolean, List<DataFile>> unlabeled =
        pairing.unpairedImages().stream().collect(Collectors.partitioningBy(pairing::isWithin));
    notes.add(
        unlabeled.getOrDefault(true, List.of()).size(),
        "image",
        "with no label file, and so no boxes");
    notes.leftOut(
        DataFile.names(unlabeled.getOrDefault(false, List.of())),
        "image",
        "outside the folder that the labels are for");
    notes.leftOut(
        DataFile.names(pairing.unpairedOthers()), "label file", "of no image of the dataset");
    notes.leftOut(totals.flat(), "box", "with no area");
    notes.leftOut(totals.scored(), "number", "after a box, taken for a confidence or a track's id");
  }

  /** A class that has no name goes by its number. */
  @Override
  public List<Category> classes() {
    return IntStream.range(0, Math.max(names.size(), totals.classes()))
        .mapToObj(i -> new Category(i < names.size() ? names.get(i) : Integer.toString(i), i))
        .toList();
  }

  @Override
  public long objects() {
    return totals.objects();
  }

  @Override
  public List<Entry> entries(DataFile image) {
    DataFile file = pairing.of(image);
    BadSampleException doubt = pairing.doubts.get(image);
    if (doubt != null) {
      return List.of(Entry.rejected(image.name(), doubt));
    }
    if (file == null && !pairing.isWithin(image)) {
      return List.of();
    }
    return List.of(
        Entry.of(
            image.name(),
            limits -> {
              Sample sample = image.sample(limits);
              ImageHeader header =
                  ImageHeaders.read(((EncodedImage) sample.picture()).bytes(), limits);
              YoloFile labels =
                  file == null
                      ? new YoloFile(List.of())
                      : YoloFile.read(file, pose, classLimit, limits);
              Size size = onStored ? header.stored() : header.upright();
              return sample.with(labels.targets(size, segments, pose.joints() > 0));
            }));
  }

  private Totals totals(DataFile file) {
    try {
      return YoloFile.read(file, pose, classLimit, Limits.DEFAULT).shapes().stream()
          .map(Totals::of)
          .reduce(Totals.NONE, Totals::plus);
    } catch (BadSampleException rejectedWhenLoaded) {
      return Totals.NONE;
    }
  }

  private static void refuseIfPose(Path source, List<DataFile> files) {
    List<double[]> lines = new ArrayList<>();
    for (int i = 0; i < files.size() && lines.size() < SAMPLED_LINES; i++) {
      try {
        YoloLine.read(files.get(i), Limits.DEFAULT).forEach(line -> lines.add(line.numbers()));
      } catch (BadSampleException bad) {
        // Its image is rejected when it is loaded.
      }
    }
    KeypointShape shape = KeypointShape.suspectedOf(lines).orElse(null);
    if (shape != null) {
      throw new InputException(
          ("the labels of %s look like boxes with keypoints; give the kpt_shape of their data.yaml,"
                  + " as in --kpt-shape %s, or --kpt-shape none if they are polygons")
              .formatted(source, shape));
    }
  }
}
