package io.augstream.dataset;

import io.augstream.image.Size;
import io.augstream.sample.Annotations;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Fault;
import io.augstream.sample.Limits;
import io.augstream.sample.Segment;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/**
 * One image's YOLO labels. A line is a class, then a box's centre and size or a polygon's corners,
 * all as fractions of the image's width and height.
 */
record YoloFile(List<YoloFile.Shape> shapes) {
  private static final Pattern SEPARATOR = Pattern.compile("\\h+");

  /** A box may poke out a little. Further than this from 0..1, a number is no fraction at all. */
  private static final double OVERHANG = 0.5;

  /** An object's corners: x, y, x, y and so on. A box has its four. */
  record Shape(long label, double[] corners, boolean outlined) {}

  static YoloFile read(Listed file, Limits limits) {
    String text = new String(file.read("the label file", limits).array(), StandardCharsets.UTF_8);
    List<String> lines = text.replace("\uFEFF", "").lines().toList();
    List<Shape> shapes = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      int comment = lines.get(i).indexOf('#');
      String line = comment < 0 ? lines.get(i) : lines.get(i).substring(0, comment);
      List<String> words = SEPARATOR.splitAsStream(line).filter(word -> !word.isEmpty()).toList();
      if (!words.isEmpty()) {
        shapes.add(shape(words, file.name() + ", line " + (i + 1)));
      }
    }
    return new YoloFile(shapes);
  }

  boolean hasOutlines() {
    return shapes.stream().anyMatch(Shape::outlined);
  }

  Annotations targets(Size image, boolean segments) {
    List<float[]> polygons = shapes.stream().map(shape -> scaled(shape.corners(), image)).toList();
    return new Annotations(
        null,
        null,
        polygons.stream().map(YoloFile::hull).toArray(float[][]::new),
        shapes.stream().mapToLong(Shape::label).toArray(),
        null,
        segments
            ? polygons.stream().<Segment>map(each -> new Segment.Polygons(List.of(each))).toList()
            : null,
        image);
  }

  private static Shape shape(List<String> words, String place) {
    long label = label(words.get(0), place);
    int count = words.size() - 1;
    // A fifth number is the confidence that a detector saves with its box.
    boolean box = count == 4 || count == 5;
    if (!box && (count < 6 || count % 2 != 0)) {
      throw bad(
          place,
          "the class is followed by "
              + count
              + " numbers; a box has 4, and a polygon an x and y for each of 3 or more corners");
    }
    double[] values = new double[box ? 4 : count];
    Arrays.setAll(values, i -> fraction(words.get(i + 1), place));
    if (!box) {
      return new Shape(label, values, true);
    }
    if (values[2] < 0 || values[3] < 0) {
      throw bad(place, "a box's width and height can't be negative");
    }
    double left = values[0] - values[2] / 2;
    double right = values[0] + values[2] / 2;
    double top = values[1] - values[3] / 2;
    double bottom = values[1] + values[3] / 2;
    return new Shape(
        label, new double[] {left, top, right, top, right, bottom, left, bottom}, false);
  }

  private static long label(String word, String place) {
    double label = number(word, place);
    if (label < 0 || label != (int) label) {
      throw bad(place, "the class, " + word + ", is not a whole number from 0");
    }
    return (long) label;
  }

  private static double fraction(String word, String place) {
    double value = number(word, place);
    if (!(value >= -OVERHANG && value <= 1 + OVERHANG)) {
      throw bad(place, word + " is not a fraction of the image's size, from 0 to 1");
    }
    return value;
  }

  private static double number(String word, String place) {
    try {
      return Double.parseDouble(word);
    } catch (NumberFormatException notANumber) {
      String shown = word.substring(0, Math.min(word.length(), 40));
      throw bad(place, "'" + shown + "' is not a number; write 0.5, with spaces between numbers");
    }
  }

  private static float[] scaled(double[] corners, Size image) {
    float[] scaled = new float[corners.length];
    for (int i = 0; i < corners.length; i++) {
      scaled[i] = (float) (corners[i] * (i % 2 == 0 ? image.width() : image.height()));
    }
    return scaled;
  }

  private static float[] hull(float[] polygon) {
    float[] box = {polygon[0], polygon[1], polygon[0], polygon[1]};
    for (int i = 0; i < polygon.length; i++) {
      box[i % 2] = Math.min(box[i % 2], polygon[i]);
      box[2 + i % 2] = Math.max(box[2 + i % 2], polygon[i]);
    }
    return box;
  }

  private static BadSampleException bad(String place, String problem) {
    return new BadSampleException(Fault.BAD_TARGETS, place + ": " + problem);
  }
}
