package io.augstream.targets;

import io.augstream.codec.ClassIds;
import io.augstream.codec.ImageHeader;
import io.augstream.image.Bytes;
import io.augstream.image.Orientation;
import io.augstream.image.Size;
import io.augstream.primitive.Warp;
import io.augstream.sample.Annotations;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Fault;
import io.augstream.sample.Limits;
import io.augstream.sample.Segment;
import io.augstream.sample.TargetsOn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Checks a sample's annotations against its picture, and sets them on the upright canvas. */
record AnnotationLoader(Annotations given, ImageHeader header, TargetRules rules, Limits limits) {

  @Nullable Mask mask() {
    Bytes file = given.mask();
    if (file == null) {
      return null;
    }
    Size size = fitting("the mask", ClassIds.sizeOf(file, limits));
    boolean turned =
        header.orientation() != Orientation.UPRIGHT && ClassIds.isTurnedUpright(file, limits);
    if (turned && !size.equals(header.upright())) {
      throw bad(
          "the image is " + header.upright() + ", but its own EXIF turns the mask to " + size);
    }
    ClassIds ids = ClassIds.decode(file, limits);
    MaskPlane plane = new MaskPlane(size.bounds(), ids.wide(), ids.ids());
    Mask mask = new Mask.Given(rules.maskMap().isEmpty() ? plane : plane.renamed(rules.maskMap()));
    PointMapping mapping =
        turned ? PointMapping.of(Warp.turn(Orientation.UPRIGHT, size), size) : toUpright(size);
    return new Mask.Moved(mask, mapping, rules.maskFill());
  }

  Instances instances() {
    float[][] boxes = given.boxes();
    long[] labels = given.boxLabels();
    float[][][] keypoints = given.keypoints();
    List<Segment> segments = given.segments();
    if (boxes == null && labels == null && keypoints == null && segments == null) {
      return Instances.NONE;
    }
    int count = boxes == null ? 0 : boxes.length;
    requireOneEach("box_labels", labels == null ? count : labels.length, count);
    requireOneEach("segments", segments == null ? count : segments.size(), count);
    if (keypoints != null && boxes != null) {
      requireOneEach("keypoints", keypoints.length, count);
    } else if (keypoints != null) {
      count = keypoints.length;
    }
    int joints = keypoints == null ? -1 : jointCount(keypoints);
    Size frame = frame();
    List<Instance> all = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      Instance instance =
          new Instance(
              i,
              labels == null || boxes == null ? Instance.FOREIGN : labels[i],
              boxes == null ? null : box(i, boxes[i], frame),
              1,
              keypoints == null ? new double[0] : joints(i, keypoints[i], joints),
              segments == null || boxes == null
                  ? null
                  : outlined(i, segments.get(i), boxes[i], frame));
      if (!instance.isGone()) {
        all.add(instance);
      }
    }
    boolean boxed = boxes != null;
    return new Instances(all, boxed, boxed && labels != null, joints, boxed && segments != null)
        .moved(toUpright(frame), rules);
  }

  /** The size of the picture that the annotator saw. */
  private Size frame() {
    Size stated =
        given.frame() == null ? null : fitting("the annotations' width and height", given.frame());
    if (given.targetsOn() != null) {
      return given.targetsOn() == TargetsOn.STORED ? header.stored() : header.upright();
    }
    if (stated != null) {
      return stated;
    }
    if (given.mask() != null) {
      return fitting("the mask", ClassIds.sizeOf(given.mask(), limits));
    }
    for (Segment segment : given.segments() == null ? List.<Segment>of() : given.segments()) {
      if (segment instanceof Segment.Runs runs) {
        return fitting("a run-length segment", runs.size());
      }
    }
    return header.upright();
  }

  private Size fitting(String what, Size size) {
    if (!size.equals(header.upright()) && !size.equals(header.stored())) {
      throw bad("the image is " + header.upright() + ", but " + what + " " + size);
    }
    return size;
  }

  /** A size that fits only one picture says which the targets are on. */
  private PointMapping toUpright(Size frame) {
    boolean stored =
        frame.equals(header.stored())
            && (!frame.equals(header.upright()) || given.targetsOn() == TargetsOn.STORED);
    Orientation turn = stored ? header.orientation() : Orientation.UPRIGHT;
    return PointMapping.of(Warp.turn(turn, frame), frame);
  }

  private static Outline box(int index, float[] box, Size frame) {
    if (box.length != 4 || !isFinite(box) || box[2] < box[0] || box[3] < box[1]) {
      throw bad(
          "box %s is %s; a box is four finite numbers x1, y1, x2, y2, with x1 <= x2 and y1 <= y2"
              .formatted(index, Arrays.toString(box)));
    }
    if (box[2] < 0 || box[3] < 0 || box[0] > frame.width() || box[1] > frame.height()) {
      throw bad(
          "box " + index + ", " + Arrays.toString(box) + ", lies wholly off the image of " + frame);
    }
    return Outline.ofBox(
        Math.max(0, box[0]),
        Math.max(0, box[1]),
        Math.min(frame.width(), box[2]),
        Math.min(frame.height(), box[3]));
  }

  private int jointCount(float[][][] keypoints) {
    if (keypoints.length == 0) {
      return 0;
    }
    int count = keypoints[0].length;
    for (List<Integer> pair :
        Objects.requireNonNullElse(rules.flipPairs(), List.<List<Integer>>of())) {
      if (count > 0 && Collections.max(pair) >= count) {
        throw bad("flip_pairs has " + pair + ", but the joints run from 0 to " + (count - 1));
      }
    }
    return count;
  }

  private static double[] joints(int index, float[][] keypoints, int count) {
    if (keypoints.length != count) {
      throw bad("object " + index + " has " + keypoints.length + " joints, and the first " + count);
    }
    double[] joints = new double[3 * count];
    for (int i = 0; i < count; i++) {
      float[] point = keypoints[i];
      if (point.length == 3 && isFinite(point) && point[2] >= 0) {
        joints[3 * i] = point[0] + 0.5;
        joints[3 * i + 1] = point[1] + 0.5;
        joints[3 * i + 2] = point[2];
      } else if (point.length != 3 || point[2] != 0) {
        throw bad(
            "joint %s of object %s is %s; a keypoint is three finite numbers x, y, visibility, the last not negative"
                .formatted(i, index, Arrays.toString(point)));
      }
    }
    return joints;
  }

  /** An object with no outline fills its box, as a rectangle among polygons does. */
  private static Mask outlined(int index, Segment segment, float[] box, Size frame) {
    if (segment instanceof Segment.Runs runs) {
      if (!runs.size().equals(frame)) {
        throw bad("segment " + index + " is " + runs.size() + ", but its picture " + frame);
      }
      if (Arrays.stream(runs.counts()).anyMatch(count -> count < 0)
          || Arrays.stream(runs.counts()).asLongStream().sum() != frame.pixels()) {
        throw bad("the runs of segment " + index + " don't add up to " + frame + " pixels");
      }
    } else if (segment instanceof Segment.Polygons outline) {
      for (float[] polygon : outline.polygons()) {
        if (polygon.length % 2 != 0 || !isFinite(polygon)) {
          throw bad("a polygon of segment " + index + " is not pairs of finite numbers x, y");
        }
      }
      if (outline.isBlank()) {
        return new Mask.Outlined(Segment.Polygons.ofBox(box), frame);
      }
    }
    return new Mask.Outlined(segment, frame);
  }

  private static void requireOneEach(String what, int count, int boxes) {
    if (count != boxes) {
      throw bad("there are " + boxes + " boxes, but " + count + " " + what);
    }
  }

  private static boolean isFinite(float[] numbers) {
    for (float number : numbers) {
      if (!Float.isFinite(number)) {
        return false;
      }
    }
    return true;
  }

  private static BadSampleException bad(String reason) {
    return new BadSampleException(Fault.BAD_TARGETS, reason);
  }
}
