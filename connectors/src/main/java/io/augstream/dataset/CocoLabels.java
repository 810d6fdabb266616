package io.augstream.dataset;

import com.fasterxml.jackson.databind.node.TextNode;
import io.augstream.batch.Category;
import io.augstream.batch.Entry;
import io.augstream.image.Size;
import io.augstream.sample.Annotations;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Fault;
import io.augstream.sample.Sample;
import io.augstream.sample.Segment;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes samples of the images that a COCO file lists, with their objects and captions. */
final class CocoLabels implements Labels {
  private static final Segment NO_OUTLINE = new Segment.Polygons(List.of());

  private final DatasetOptions.Coco given;
  private final List<Category> classes;
  private final long[] categoryIds;
  private final Pairing<CocoFile.Image> pairing;
  private final long objects;

  // These hold for the whole file, so that all samples have the same tensors.
  private final boolean hasBoxes;
  private final boolean hasSegments;
  private final int mostJoints;

  CocoLabels(DatasetOptions.Coco given, DatasetOptions options, List<DataFile> images, Notes notes)
      throws IOException {
    this.given = given;
    Path file = given.file();
    CocoFile coco = CocoFile.read(file, options.segments() && !given.perBox(), notes);
    classes = coco.categories();
    categoryIds = classes.stream().mapToLong(Category::id).toArray();
    List<CocoAnnotation> all = coco.annotations;
    hasBoxes = all.isEmpty() || !all.stream().allMatch(CocoAnnotation::isCaption);
    hasSegments = all.stream().anyMatch(it -> isObject(it) && it.outlined);
    mostJoints =
        all.stream().filter(this::isObject).mapToInt(it -> it.joints.length / 3).max().orElse(0);

    pairing = Pairing.byName(images, options.imageSuffix(), coco.images, it -> it.fileName, file);
    pairing.requireAny("INPUT must be the folder of its images", notes);
    List<CocoFile.Image> paired =
        images.stream().map(pairing::of).filter(Objects::nonNull).toList();
    CocoChecks.check(given, coco, paired);
    List<CocoAnnotation> own =
        paired.stream()
            .filter(image -> flaw(image) == null)
            .flatMap(image -> image.annotations.stream())
            .toList();
    if (given.perBox() && own.stream().noneMatch(it -> isObject(it) && it.hasJoints())) {
      throw new InputException(
          "--per-box needs keypoints, and " + file + " has none for the input");
    }
    objects = account(own, notes);
    notes.leftOut(DataFile.names(pairing.unpairedImages()), "image", "not in " + file);
    List<CocoFile.Image> absent = pairing.unpairedOthers();
    long lost = absent.stream().mapToLong(image -> image.annotations.size()).sum();
    notes.leftOut(
        absent.stream().map(image -> image.fileName).toList(),
        "image",
        "of %s not in the input, with %s".formatted(file, Notes.count(lost, "annotation")));
  }

  @Override
  public List<Category> classes() {
    return classes;
  }

  @Override
  public long objects() {
    return objects;
  }

  @Override
  public List<Entry> entries(DataFile file) {
    CocoFile.Image image = pairing.of(file);
    if (image == null) {
      return Stream.ofNullable(pairing.doubts.get(file))
          .map(doubt -> Entry.rejected(file.name(), doubt))
          .toList();
    }
    String flaw = flaw(image);
    if (flaw != null) {
      return List.of(
          Entry.rejected(
              file.name(),
              new BadSampleException(Fault.BAD_TARGETS, "in " + given.file() + ", " + flaw)));
    }
    List<CocoAnnotation> kept = image.annotations.stream().filter(this::isObject).toList();
    String extra = extra(image);
    if (!given.perBox()) {
      return List.of(entry(file.name(), file, kept, image.size(), extra));
    }
    List<Entry> entries = new ArrayList<>();
    for (int i = 0; i < kept.size(); i++) {
      CocoId id = kept.get(i).id;
      if (kept.get(i).hasJoints()) {
        entries.add(
            entry(
                file.name() + "#" + (id == null ? Integer.toString(i) : id.text()),
                file,
                List.of(kept.get(i)),
                image.size(),
                id == null ? extra : extra + ",\"annotation_id\":" + id.json()));
      }
    }
    return entries;
  }

  /** Notes what becomes of the annotations, and returns how many reach a sample as objects. */
  private long account(List<CocoAnnotation> annotations, Notes notes) {
    notes.leftOut(
        annotations.stream().filter(this::isDropped).count(),
        "annotation",
        "marked as a crowd or to be ignored; --crowds keep reads such as objects");
    List<CocoAnnotation> kept = annotations.stream().filter(this::isObject).toList();
    if (given.perBox()) {
      int before = kept.size();
      kept = kept.stream().filter(CocoAnnotation::hasJoints).toList();
      notes.leftOut(before - kept.size(), "annotation", "with no labelled joint");
    }
    List<CocoAnnotation> solid = kept.stream().filter(CocoAnnotation::hasArea).toList();
    notes.leftOut(kept.size() - solid.size(), "box", "with no area");
    if (hasSegments) {
      notes.add(
          solid.stream().filter(it -> !it.outlined).count(),
          "object",
          "with no outline, and so a filled box as mask");
    }
    notes.add(
        solid.stream().filter(it -> it.turned).count(),
        "turned rectangle",
        "(attributes.rotation), with the upright box around it as box");
    return solid.size();
  }

  private boolean isDropped(CocoAnnotation annotation) {
    return annotation.crowd && given.crowds() != DatasetOptions.Crowds.KEEP;
  }

  private boolean isObject(CocoAnnotation annotation) {
    return annotation.flaw == null && !annotation.isCaption() && !isDropped(annotation);
  }

  /** An image is not passed on less an object, since that object would be learned as background. */
  private @Nullable String flaw(CocoFile.Image image) {
    return image.flaw != null
        ? image.flaw
        : image.annotations.stream()
            .filter(it -> it.flaw != null && !isDropped(it))
            .map(it -> it.name() + ": " + it.flaw)
            .findFirst()
            .orElse(null);
  }

  private static String extra(CocoFile.Image image) {
    String captions =
        image.annotations.stream()
            .filter(CocoAnnotation::isCaption)
            .map(it -> TextNode.valueOf(it.caption).toString())
            .collect(Collectors.joining(","));
    return "\"image_id\":"
        + Objects.requireNonNull(image.id).json()
        + (captions.isEmpty() ? "" : ",\"captions\":[" + captions + "]");
  }

  private Entry entry(
      String id, DataFile file, List<CocoAnnotation> kept, @Nullable Size frame, String extra) {
    return Entry.of(
        id,
        limits -> {
          Annotations targets = hasBoxes ? targets(kept, frame) : Annotations.NONE;
          return new Sample(id, 0, file.sample(limits).picture(), targets, "{" + extra + "}");
        });
  }

  private Annotations targets(List<CocoAnnotation> kept, @Nullable Size frame) {
    return new Annotations(
        null,
        null,
        kept.stream().map(each -> each.box).toArray(float[][]::new),
        kept.stream()
            .mapToLong(
                each -> Arrays.binarySearch(categoryIds, Objects.requireNonNull(each.category)))
            .toArray(),
        mostJoints == 0 ? null : kept.stream().map(this::joints).toArray(float[][][]::new),
        hasSegments
            ? kept.stream()
                .map(each -> Objects.requireNonNullElse(each.segment, NO_OUTLINE))
                .toList()
            : null,
        frame);
  }

  /** An object with fewer joints than others gets unlabeled ones, so that all share one tensor. */
  private float[][] joints(CocoAnnotation object) {
    float[][] joints = new float[mostJoints][3];
    for (int i = 0; i < object.joints.length; i++) {
      joints[i / 3][i % 3] = object.joints[i];
    }
    return joints;
  }
}
