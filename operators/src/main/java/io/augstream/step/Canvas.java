package io.augstream.step;

import io.augstream.image.PixelFormat;
import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.primitive.Primitive;
import java.util.List;
import java.util.Map;

/** What a step may know of a sample at its place in the pipeline. Immutable. */
public interface Canvas {
  Size size();

  PixelFormat pixelFormat();

  /** The canvas as these primitives leave it, for a step that runs other steps. */
  Canvas after(List<Primitive> primitives);

  /** Which of {@link Step#outputs} is being drawn. Each gets the same random numbers. */
  int output();

  /**
   * The canvases of all the record's samples, this one's too, as they entered the enclosing
   * top-level step. Empty unless that step {@link Step#takesPartners takes partners}.
   */
  List<Size> partners();

  /** This sample's place among the {@link #partners}. */
  int position();

  /** The boxes that are left, each (x1, y1, x2, y2); none if none were given. */
  float[][] boxes();

  /** Their keypoints, each (x, y, visibility); none if none were given. */
  float[][][] keypoints();

  /** How many pixels each class id of the mask has within this area; empty with no mask. */
  Map<Integer, Integer> classAreas(Rect area);
}
