package io.augstream.sample;

import io.augstream.image.Bytes;
import io.augstream.image.Size;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A sample's targets as they were given, unchecked. Null means not given, which differs from empty.
 *
 * @param mask a PNG of class ids
 * @param boxes n times (x1, y1, x2, y2), on pixel edges
 * @param keypoints n times k times (x, y, visibility), on pixel centres
 * @param segments one for each box
 * @param frame the size of the picture that the annotator saw, where the annotations state it
 */
public record Annotations(
    @Nullable Long label,
    @Nullable Bytes mask,
    float @Nullable [][] boxes,
    long @Nullable [] boxLabels,
    float @Nullable [][][] keypoints,
    @Nullable List<Segment> segments,
    @Nullable Size frame) {
  public static final Annotations NONE = new Annotations(null, null, null, null, null, null, null);

  public static Annotations ofLabel(long label) {
    return new Annotations(label, null, null, null, null, null, null);
  }
}
