package io.augstream.steps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.augstream.image.Rect;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.primitive.Border;
import io.augstream.primitive.Displace;
import io.augstream.primitive.Geometry;
import io.augstream.primitive.Paste;
import io.augstream.primitive.Primitive;
import io.augstream.primitive.Sampling;
import io.augstream.primitive.Warp;
import io.augstream.sample.Annotations;
import io.augstream.sample.Outcome;
import io.augstream.sample.Sample;
import io.augstream.sample.Tensor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.Stream;

/**
 * A picture whose every pixel is a marker: red and green give its place in the source, and full
 * blue tells it from a fill. So a result's own pixels say where its targets belong.
 */
final class Markers {
  static final Size SIZE = new Size(60, 48);

  /** Levels for each pixel of distance. */
  private static final int SLOPE = 4;

  /** The side of a mask's class. */
  private static final int CELL = 12;

  private static final float[][] BOXES = {{18, 12, 42, 36}, {4, 6, 16, 26}, {40, 30, 56, 44}};

  /** One joint for each box, so that mirroring needs no pairs. */
  private static final float[][][] JOINTS = {{{29, 22, 2}}, {{11.5f, 15, 2}}, {{46, 35.25f, 2}}};

  private static final Annotations TARGETS =
      new Annotations(
          7L,
          Pictures.mask(SIZE, Markers::classAt),
          BOXES,
          new long[] {0, 1, 2},
          JOINTS,
          null,
          null);

  private final RgbImage picture;
  private final Outcome.Augmented outcome;
  private final String suffix;

  /** In source pixels. The rounding of levels alone takes an eighth of a pixel at each resample. */
  private final double tolerance;

  private final boolean repeats;

  Markers(RgbImage picture, Outcome.Augmented outcome, String suffix, List<Primitive> drawn) {
    this.picture = picture;
    this.outcome = outcome;
    this.suffix = suffix;
    tolerance = flat(drawn).anyMatch(Markers::isRough) ? 1.25 : 0.35;
    repeats = flat(drawn).anyMatch(Markers::repeatsPixels);
  }

  static Sample sample(String id) {
    return withTargets(
        id,
        Pictures.of(SIZE, (x, y, channel) -> channel == 2 ? 255 : SLOPE * (channel == 0 ? x : y)));
  }

  /** Another picture of the same size, with the same targets. */
  static Sample withTargets(String id, RgbImage picture) {
    return Sample.of(id, picture).with(TARGETS);
  }

  /** Leaves out what would change the markers' colors. */
  static List<Primitive> geometry(List<Primitive> primitives) {
    List<Primitive> kept = new ArrayList<>();
    for (Primitive primitive : primitives) {
      if (primitive instanceof Geometry) {
        kept.add(primitive);
      } else if (primitive instanceof Paste paste) {
        List<Paste.Layer> opaque =
            paste.layers().stream()
                .filter(layer -> layer.opacity() == 1 && layer.partner() != Paste.Layer.SELF)
                .map(l -> new Paste.Layer(l.partner(), geometry(l.primitives()), l.x(), l.y(), 1))
                .toList();
        kept.addAll(opaque.isEmpty() ? List.of() : List.of(new Paste(opaque)));
      }
    }
    return kept;
  }

  /** Returns how many joints could be judged. */
  int checkKeypoints() {
    Tensor joints = outcome.tensor("keypoints" + suffix);
    int judged = 0;
    for (int i = 0; i < joints.shape().get(0); i++) {
      double x = joints.get(3 * i);
      double y = joints.get(3 * i + 1);
      if (joints.get(3 * i + 2) > 0 && isClear((int) Math.round(x), (int) Math.round(y))) {
        float[] given = JOINTS[label(i)][0];
        assertThat(new double[] {source(x, y, 0), source(x, y, 1)})
            .as("the source of the pixel under joint %d", label(i))
            .containsExactly(new double[] {given[0], given[1]}, within(tolerance));
        judged++;
      }
    }
    return judged;
  }

  /** Returns how many pixels could be judged. */
  int checkMask() {
    Tensor mask = outcome.tensor("mask" + suffix);
    int width = picture.size().width();
    assertThat(mask.shape()).containsExactly(picture.size().height(), width);
    int judged = 0;
    for (int i = 0; i < mask.elements(); i++) {
      int column = i % width;
      int row = i / width;
      if (isClear(column, row)) {
        double x = source(column, row, 0) + 0.5;
        double y = source(column, row, 1) + 0.5;
        int id = classAt((int) (x - tolerance), (int) (y - tolerance));
        if (id == classAt((int) (x + tolerance), (int) (y + tolerance))) {
          if (mask.get(i) != id) {
            throw new AssertionError(
                "the mask has %s at (%d, %d), which shows class %d"
                    .formatted(mask.get(i), column, row, id));
          }
          judged++;
        }
      }
    }
    return judged;
  }

  /** A box holds the pixels that came from within it, and little more. Returns how many did. */
  int checkBoxes() {
    Tensor boxes = outcome.tensor("boxes" + suffix);
    int count = repeats ? 0 : boxes.shape().get(0);
    for (int i = 0; i < count; i++) {
      double[] box = Arrays.copyOfRange(Trial.elements(boxes), 4 * i, 4 * i + 4);
      double[] least = hull(BOXES[label(i)], -tolerance, true);
      double[] most = hull(BOXES[label(i)], tolerance + 1, false);
      // A sharp corner holds no pixel's center, and the pixels along a fill are blended with it.
      double corner = 3;
      boolean sliver = Math.min(box[2] - box[0], box[3] - box[1]) < 2 * corner;
      for (int edge = 0; edge < 4; edge++) {
        double outwards = edge < 2 ? -1 : 1;
        assertThat(outwards * (box[edge] - least[edge]))
            .as("%s around %s", Arrays.toString(box), Arrays.toString(least))
            .isGreaterThanOrEqualTo(0);
        assertThat(sliver ? 0 : outwards * (box[edge] - most[edge]))
            .as("%s within %s", Arrays.toString(box), Arrays.toString(most))
            .isLessThan(corner);
      }
    }
    return repeats ? 1 : count;
  }

  /** Of the centers of the pixels that came from within a box grown by a margin. */
  private double[] hull(float[] box, double margin, boolean clearOnly) {
    DoubleSummaryStatistics xs = new DoubleSummaryStatistics();
    DoubleSummaryStatistics ys = new DoubleSummaryStatistics();
    for (int y = 0; y < picture.size().height(); y++) {
      for (int x = 0; x < picture.size().width(); x++) {
        double u = source(x, y, 0) + 0.5;
        double v = source(x, y, 1) + 0.5;
        if (u > box[0] - margin
            && u < box[2] + margin
            && v > box[1] - margin
            && v < box[3] + margin
            && (clearOnly ? isClear(x, y) : picture.at(x, y, 2) >= 250)) {
          xs.accept(x + 0.5);
          ys.accept(y + 0.5);
        }
      }
    }
    return new double[] {xs.getMin(), ys.getMin(), xs.getMax(), ys.getMax()};
  }

  private int label(int box) {
    return (int) outcome.tensor("box_labels" + suffix).get(box);
  }

  /** Whether the markers around a pixel are free of fills, edges and seams. */
  private boolean isClear(int x, int y) {
    if (!picture.size().bounds().contains(new Rect(x - 1, y - 1, 3, 3))) {
      return false;
    }
    for (int i = 0; i < 9; i++) {
      int dx = i % 3 - 1;
      int dy = i / 3 - 1;
      for (int axis = 0; axis < 2; axis++) {
        int bend =
            picture.at(x + dx, y + dy, axis)
                + picture.at(x - dx, y - dy, axis)
                - 2 * picture.at(x, y, axis);
        if (picture.at(x + dx, y + dy, 2) != 255 || Math.abs(bend) > 4 * SLOPE * tolerance) {
          return false;
        }
      }
    }
    return true;
  }

  /** One coordinate of the source pixel shown at a point, both on pixel centers. */
  private double source(double x, double y, int axis) {
    int left = (int) x;
    int top = (int) y;
    int right = (int) Math.ceil(x);
    int bottom = (int) Math.ceil(y);
    double upper =
        picture.at(left, top, axis) * (1 - x + left) + picture.at(right, top, axis) * (x - left);
    double lower =
        picture.at(left, bottom, axis) * (1 - x + left)
            + picture.at(right, bottom, axis) * (x - left);
    return (upper * (1 - y + top) + lower * (y - top)) / SLOPE;
  }

  private static int classAt(int x, int y) {
    return 1 + x / CELL + 10 * (y / CELL);
  }

  private static Stream<Primitive> flat(List<Primitive> primitives) {
    return primitives.stream()
        .flatMap(
            primitive ->
                primitive instanceof Paste paste
                    ? Stream.concat(
                        Stream.of(paste),
                        paste.layers().stream().flatMap(l -> flat(l.primitives())))
                    : Stream.of(primitive));
  }

  private static boolean isRough(Primitive primitive) {
    return primitive instanceof Displace
        || (primitive instanceof Geometry geometry
            && geometry.sampling() == Sampling.NEAREST
            && !(geometry instanceof Warp warp && warp.matrix().movesWholePixels()));
  }

  /** Then a marker may show in several places, of which a box holds one. */
  private static boolean repeatsPixels(Primitive primitive) {
    return primitive instanceof Paste
        || (primitive instanceof Warp warp && warp.border().mode() != Border.Mode.CONSTANT)
        || (primitive instanceof Displace shift && shift.border().mode() != Border.Mode.CONSTANT);
  }
}
