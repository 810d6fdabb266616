package io.augstream.sample;

import io.augstream.image.Size;
import java.util.List;

/** One object's outline, in either of COCO's forms. */
public sealed interface Segment {
  /** Each polygon is x, y, x, y and so on, on pixel edges. */
  record Polygons(List<float[]> polygons) implements Segment {}

  /** Lengths of alternating runs down the columns, background first. */
  record Runs(Size size, int[] counts) implements Segment {}
}
