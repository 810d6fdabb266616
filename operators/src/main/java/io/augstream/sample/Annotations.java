package io.augstream.sample;

import io.augstream.image.Bytes;
import io.augstream.image.Size;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A sample's targets as they were given, unchecked. Null means not given, which differs from empty.
 *
 * @param mask a lossless image file of class ids
 * @param boxes n times (x1, y1, x2, y2), on pixel edges
 * @param keypoints n times k times (x, y, visibility), on pixel centers
 * @param segments one for each box
 * @param frame the size of the picture that the annotator saw, where the annotations state it
 * @param targetsOn which picture that was, where it is known; sizes then only have to fit
 */
public record Annotations(
    @Nullable Long label,
    @Nullable Bytes mask,
    float @Nullable [][] boxes,
    long @Nullable [] boxLabels,
    float @Nullable [][][] keypoints,
    @Nullable List<Segment> segments,
    @Nullable Size frame,
    @Nullable TargetsOn targetsOn) {
  public static final Annotations NONE = new Annotations(null, null, null, null, null, null, null);

  /** Targets that are on the upright picture, unless their size fits only the stored one. */
  public Annotations(
      @Nullable Long label,
      @Nullable Bytes mask,
      float @Nullable [][] boxes,
      long @Nullable [] boxLabels,
      float @Nullable [][][] keypoints,
      @Nullable List<Segment> segments,
      @Nullable Size frame) {
    this(label, mask, boxes, boxLabels, keypoints, segments, frame, null);
  }

  public Annotations withMask(@Nullable Bytes given) {
    return new Annotations(label, given, boxes, boxLabels, keypoints, segments, frame, targetsOn);
  }

  public Annotations on(TargetsOn picture) {
    return new Annotations(label, mask, boxes, boxLabels, keypoints, segments, frame, picture);
  }

  public static Annotations ofLabel(long label) {
    return new Annotations(label, null, null, null, null, null, null);
  }
}
