package io.augstream.targets;

import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.sample.Segment;
import java.util.Arrays;
import java.util.List;

/** Draws COCO's outlines as planes of 0 and 1, each no larger than its object. */
final class Segments {
  private Segments() {}

  static MaskPlane draw(Segment segment, Size canvas) {
    return segment instanceof Segment.Runs runs
        ? drawRuns(runs)
        : drawPolygons(((Segment.Polygons) segment).polygons(), canvas);
  }

  private static MaskPlane drawRuns(Segment.Runs runs) {
    int height = runs.size().height();
    int[] counts = runs.counts();
    MaskPlane plane = MaskPlane.zeros(runs.extent(), false);
    for (int i = 0, at = 0; i < counts.length; at += counts[i++]) {
      for (int k = 0, x = at / height, y = at % height; i % 2 == 1 && k < counts[i]; k++) {
        plane.set(plane.index(x, y), 1);
        if (++y == height) {
          y = 0;
          x++;
        }
      }
    }
    return plane;
  }

  /** The union of the polygons. A pixel is in one if its center is, by the even-odd rule. */
  private static MaskPlane drawPolygons(List<float[]> polygons, Size canvas) {
    Rect extent = Rect.EMPTY;
    for (float[] polygon : polygons) {
      extent = extent.hull(extent(polygon, canvas));
    }
    MaskPlane plane = MaskPlane.zeros(extent, false);
    for (float[] polygon : polygons) {
      MaskPlane crossings = crossings(polygon, extent(polygon, canvas));
      Rect area = crossings.area();
      for (int y = area.y(); y < area.bottom(); y++) {
        int from = crossings.index(area.x(), y);
        int to = plane.index(area.x(), y);
        for (int i = 0, inside = 0; i < area.width(); i++) {
          inside ^= crossings.data()[from + i];
          plane.data()[to + i] |= (byte) inside;
        }
      }
    }
    return plane;
  }

  /** Marks each pixel that an odd number of edges part from its left neighbor. */
  private static MaskPlane crossings(float[] polygon, Rect area) {
    MaskPlane crossings = MaskPlane.zeros(area, false);
    for (int i = 0, before = polygon.length - 2; i < polygon.length; before = i, i += 2) {
      double x = polygon[i];
      double y = polygon[i + 1];
      double otherY = polygon[before + 1];
      double slope = (polygon[before] - x) / (otherY - y);
      int bottom = Math.min(area.bottom(), firstCenterFrom(Math.max(y, otherY)));
      for (int row = Math.max(area.y(), firstCenterFrom(Math.min(y, otherY)));
          row < bottom;
          row++) {
        int column = Math.max(area.x(), firstCenterFrom(x + (row + 0.5 - y) * slope));
        if (column < area.right()) {
          crossings.data()[crossings.index(column, row)] ^= 1;
        }
      }
    }
    return crossings;
  }

  private static int firstCenterFrom(double position) {
    return (int) Math.ceil(position - 0.5);
  }

  private static Rect extent(float[] polygon, Size canvas) {
    double[] points = new double[polygon.length];
    Arrays.setAll(points, i -> polygon[i]);
    return new Outline(List.of(points)).pixelsWithin(canvas, 0);
  }
}
