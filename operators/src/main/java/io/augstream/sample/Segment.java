package io.augstream.sample;

import io.augstream.image.Rect;
import io.augstream.image.Size;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One object's outline, in either of COCO's forms. */
public sealed interface Segment {
  /** The smallest box around it, as x1, y1, x2, y2; null if it outlines nothing. */
  float @Nullable [] hull();

  /** Each polygon is x, y, x, y and so on, on pixel edges. */
  record Polygons(List<float[]> polygons) implements Segment {
    private static final int FEWEST_NUMBERS = 6;

    /** The outline of a box x1, y1, x2, y2. */
    public static Polygons ofBox(float[] box) {
      return new Polygons(
          List.of(new float[] {box[0], box[1], box[2], box[1], box[2], box[3], box[0], box[3]}));
    }

    /** Whether no polygon has three corners, as where a tool exports a rectangle. */
    public boolean isBlank() {
      return polygons.stream().allMatch(polygon -> polygon.length < FEWEST_NUMBERS);
    }

    @Override
    public float @Nullable [] hull() {
      return isBlank() ? null : extent();
    }

    /** The smallest box around all the corners, of which there must be one. */
    public float[] extent() {
      float far = Float.POSITIVE_INFINITY;
      float[] box = {far, far, -far, -far};
      for (float[] polygon : polygons) {
        for (int i = 0; i < polygon.length; i++) {
          box[i % 2] = Math.min(box[i % 2], polygon[i]);
          box[2 + i % 2] = Math.max(box[2 + i % 2], polygon[i]);
        }
      }
      return box;
    }
  }

  /** Lengths of alternating runs down the columns, background first. */
  record Runs(Size size, int[] counts) implements Segment {
    /** The smallest rectangle around the object's pixels. */
    public Rect extent() {
      int height = size.height();
      Rect extent = Rect.EMPTY;
      for (int i = 0, at = 0; i < counts.length; at += counts[i++]) {
        if (i % 2 == 1 && counts[i] > 0) {
          int last = at + counts[i] - 1;
          boolean wraps = at / height != last / height;
          int bottom = wraps ? height : last % height + 1;
          extent =
              extent.hull(
                  Rect.between(at / height, wraps ? 0 : at % height, last / height + 1, bottom));
        }
      }
      return extent;
    }

    @Override
    public float @Nullable [] hull() {
      Rect extent = extent();
      return extent.isEmpty()
          ? null
          : new float[] {extent.x(), extent.y(), extent.right(), extent.bottom()};
    }
  }
}
