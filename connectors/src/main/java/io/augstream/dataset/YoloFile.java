package io.augstream.dataset;

import io.augstream.image.Size;
import io.augstream.sample.Annotations;
import io.augstream.sample.Limits;
import io.augstream.sample.Segment;
import java.util.Arrays;
import java.util.List;

/**
 * One image's YOLO labels. A line is a class and then, as fractions of the image's width and
 * height, a box's center and size with any keypoints after them, or a polygon's corners.
 */
record YoloFile(List<YoloFile.Shape> shapes) {
  /** A box may poke out a little. Further than this from 0..1, a number is no fraction at all. */
  private static final double OVERHANG = 0.5;

  /** COCO's mark of a joint that can be seen. */
  private static final int VISIBLE = 2;

  /**
   * An object.
   *
   * @param corners x, y, x, y and so on; a box has its four
   * @param joints x, y and visibility of each
   * @param scored whether its line has one more number
   */
  record Shape(int label, double[] corners, boolean outlined, double[][] joints, boolean scored) {
    boolean hasArea() {
      float[] box = outline(this, new Size(1, 1)).extent();
      return box[0] < box[2] && box[1] < box[3];
    }
  }

  static YoloFile read(DataFile file, KeypointShape pose, int classes, Limits limits) {
    return new YoloFile(
        YoloLine.read(file, limits).stream().map(line -> shape(line, pose, classes)).toList());
  }

  Annotations targets(Size image, boolean segments, boolean keypoints) {
    List<Segment.Polygons> outlines = shapes.stream().map(shape -> outline(shape, image)).toList();
    float[][] boxes = outlines.stream().map(Segment.Polygons::extent).toArray(float[][]::new);
    long[] labels = shapes.stream().mapToLong(Shape::label).toArray();
    float[][][] joints = shapes.stream().map(each -> joints(each, image)).toArray(float[][][]::new);
    List<Segment> kept = segments ? List.copyOf(outlines) : null;
    return new Annotations(null, null, boxes, labels, keypoints ? joints : null, kept, image);
  }

  private static Shape shape(YoloLine line, KeypointShape pose, int classes) {
    if (line.label() >= classes) {
      throw line.bad("there is no class %d; the last is %d".formatted(line.label(), classes - 1));
    }
    int count = line.numbers().length;
    boolean scored = count == pose.numbers() + 1;
    if (scored && !isConfidenceOrId(line.numbers()[count - 1])) {
      throw line.bad(
          "the last number is no confidence or track id; if it is an angle, give the turned box's"
              + " four corners instead");
    }
    if (count == pose.numbers() || scored) {
      double[][] joints = new double[pose.joints()][];
      Arrays.setAll(joints, i -> joint(line, pose.start(i), pose.dimensions()));
      return new Shape(line.label(), box(line), false, joints, scored);
    }
    String found = "the class is followed by " + count + " numbers; ";
    if (pose.joints() > 0) {
      throw line.bad(found + "--kpt-shape " + pose + " needs " + pose.numbers());
    }
    if (count < 6 || count % 2 != 0) {
      throw line.bad(
          found
              + "a box has 4, a polygon an x and y for each of 3 or more corners, and keypoints"
              + " need --kpt-shape");
    }
    double[] corners = new double[count];
    Arrays.setAll(corners, i -> fraction(line, i));
    return new Shape(line.label(), corners, true, new double[0][], false);
  }

  /** Detectors and trackers save one of these after a box. */
  private static boolean isConfidenceOrId(double number) {
    return number >= 0 && (number <= 1 || number == Math.rint(number));
  }

  private static double[] box(YoloLine line) {
    double x = fraction(line, 0);
    double y = fraction(line, 1);
    double halfWidth = fraction(line, 2) / 2;
    double halfHeight = fraction(line, 3) / 2;
    if (halfWidth < 0 || halfHeight < 0) {
      throw line.bad("a box's width and height can't be negative");
    }
    double left = x - halfWidth;
    double right = x + halfWidth;
    double top = y - halfHeight;
    double bottom = y + halfHeight;
    return new double[] {left, top, right, top, right, bottom, left, bottom};
  }

  private static double[] joint(YoloLine line, int start, int dimensions) {
    if (!KeypointShape.isLabeled(line.numbers(), start, dimensions)) {
      return new double[3];
    }
    double visibility = dimensions == 3 ? line.numbers()[start + 2] : VISIBLE;
    return new double[] {fraction(line, start), fraction(line, start + 1), visibility};
  }

  private static double fraction(YoloLine line, int index) {
    double value = line.numbers()[index];
    if (!(value >= -OVERHANG && value <= 1 + OVERHANG)) {
      throw line.bad(
          line.words().get(index + 1) + " is not a fraction of the image's size, from 0 to 1");
    }
    return value;
  }

  /**
   * Fractions are measured from the picture's edge, and keypoints from its first pixel's center.
   */
  private static float[][] joints(Shape shape, Size image) {
    return Arrays.stream(shape.joints())
        .map(
            joint ->
                joint[2] == 0
                    ? new float[3]
                    : new float[] {
                      (float) (joint[0] * image.width() - 0.5),
                      (float) (joint[1] * image.height() - 0.5),
                      (float) joint[2]
                    })
        .toArray(float[][]::new);
  }

  private static Segment.Polygons outline(Shape shape, Size image) {
    double[] corners = shape.corners();
    float[] scaled = new float[corners.length];
    for (int i = 0; i < corners.length; i++) {
      scaled[i] = (float) (corners[i] * (i % 2 == 0 ? image.width() : image.height()));
    }
    return new Segment.Polygons(List.of(scaled));
  }
}
