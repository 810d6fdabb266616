package io.augstream.dataset;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What follows the box on a line of YOLO pose labels: the {@code kpt_shape} of its data.yaml.
 *
 * @param dimensions 2 for x and y, or 3 with a visibility
 */
public record KeypointShape(int joints, int dimensions) {
  /** Lines are boxes or polygons. */
  public static final KeypointShape NONE = new KeypointShape(0, 2);

  private static final int BOX_NUMBERS = 4;
  private static final Pattern WRITTEN = Pattern.compile("\\[? *(\\d{1,4}) *[,x] *([23]) *]?");

  /** How far rounding may take a box past the picture's edge, as a share of the picture. */
  private static final double SLACK = 0.02;

  /** Reads {@code 17,3}, {@code [17, 3]} or {@code none}. */
  public static Optional<KeypointShape> parse(String text) {
    Matcher written = WRITTEN.matcher(text);
    if (written.matches()) {
      return Optional.of(
          new KeypointShape(
              Integer.parseInt(written.group(1)), Integer.parseInt(written.group(2))));
    }
    return text.equalsIgnoreCase("none") ? Optional.of(NONE) : Optional.empty();
  }

  /**
   * The shape that these lines seem to have. A pose line is also a valid polygon, but polygons
   * seldom all have one length, and begin with a box within the picture that holds the other
   * points.
   */
  static Optional<KeypointShape> suspectedOf(List<double[]> lines) {
    List<double[]> longer = lines.stream().filter(line -> line.length > BOX_NUMBERS + 1).toList();
    if (longer.stream().mapToInt(line -> line.length).distinct().count() != 1) {
      return Optional.empty();
    }
    int rest = longer.get(0).length - BOX_NUMBERS;
    return Stream.of(3, 2)
        .filter(dimensions -> rest % dimensions == 0)
        .map(dimensions -> new KeypointShape(rest / dimensions, dimensions))
        .filter(shape -> longer.stream().filter(shape::fits).count() > 0.6 * longer.size())
        .findFirst();
  }

  /** With no visibility, exporters put a missing joint at (0, 0) or at a negative position. */
  static boolean isLabeled(double[] line, int start, int dimensions) {
    double x = line[start];
    double y = line[start + 1];
    return dimensions == 3 ? line[start + 2] != 0 : !(x < 0 || y < 0 || (x == 0 && y == 0));
  }

  /** On a line, after its class. */
  int numbers() {
    return start(joints);
  }

  int start(int joint) {
    return BOX_NUMBERS + joint * dimensions;
  }

  private boolean fits(double[] line) {
    int inside = 0;
    int outside = 0;
    for (int start = BOX_NUMBERS; start < line.length; start += dimensions) {
      if (dimensions == 3 && line[start + 2] != Math.rint(line[start + 2])) {
        return false;
      }
      if (isLabeled(line, start, dimensions)) {
        boolean held =
            Math.abs(line[start] - line[0]) <= line[2] / 2 + SLACK
                && Math.abs(line[start + 1] - line[1]) <= line[3] / 2 + SLACK;
        inside += held ? 1 : 0;
        outside += held ? 0 : 1;
      }
    }
    return inside >= outside
        && Math.abs(line[0] - 0.5) + line[2] / 2 <= 0.5 + SLACK
        && Math.abs(line[1] - 0.5) + line[3] / 2 <= 0.5 + SLACK;
  }

  @Override
  public String toString() {
    return joints + "," + dimensions;
  }
}
