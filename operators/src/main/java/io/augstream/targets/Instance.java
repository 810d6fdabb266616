package io.augstream.targets;

import io.augstream.image.Rect;
import io.augstream.image.Size;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One annotated object, whose parts are kept or dropped together.
 *
 * @param index its position in the input, or {@link #FOREIGN}
 * @param box null where only keypoints were given
 * @param visibility the share of the box that has not been clipped or covered
 * @param joints x, y, visibility and so on, with x and y on pixel edges
 */
record Instance(
    int index,
    long label,
    @Nullable Outline box,
    double visibility,
    double[] joints,
    @Nullable Mask mask) {
  /** The index of an object that came from a partner, and the label of one that was given none. */
  static final int FOREIGN = -1;

  /** In pixels. Rounding must not push a joint on the canvas's edge off it. */
  private static final double SLACK = 1e-6;

  boolean isGone() {
    return box != null && box.isEmpty();
  }

  /** Whether the center of the box's hull lands strictly inside the new canvas. */
  boolean staysCentered(PointMapping mapping) {
    if (box == null) {
      return true;
    }
    double[] hull = box.hull();
    double[] center = {(hull[0] + hull[2]) / 2, (hull[1] + hull[3]) / 2};
    mapping.forward(center, 0);
    return holds(mapping.output().bounds(), center, 0, -SLACK);
  }

  Instance moved(PointMapping mapping) {
    double[] moved = joints.clone();
    Size canvas = mapping.output();
    for (int i = 0; i < moved.length; i += 3) {
      mapping.forward(moved, i);
      if (!Float.isFinite((float) (moved[i] + moved[i + 1]))) {
        Arrays.fill(moved, i, i + 3, 0); // on a perspective's horizon
      } else if (!holds(canvas.bounds(), moved, i, SLACK)) {
        moved[i + 2] = 0;
      }
    }
    Mask movedMask = mask == null ? null : new Mask.Moved(mask, mapping, 0);
    if (box == null) {
      return new Instance(index, label, null, visibility, moved, movedMask);
    }
    PointMapping.Landing landing = mapping.land(box);
    return new Instance(
        index, label, landing.outline(), visibility * landing.share(), moved, movedMask);
  }

  /** With left and right joints exchanged. */
  Instance swapped(List<List<Integer>> pairs) {
    double[] swapped = joints.clone();
    for (List<Integer> pair : pairs) {
      if (3 * Math.max(pair.get(0), pair.get(1)) < joints.length) {
        System.arraycopy(joints, 3 * pair.get(0), swapped, 3 * pair.get(1), 3);
        System.arraycopy(joints, 3 * pair.get(1), swapped, 3 * pair.get(0), 3);
      }
    }
    return new Instance(index, label, box, visibility, swapped, mask);
  }

  /** With this part of its mask cleared. */
  Instance erased(Rect area) {
    return mask == null
        ? this
        : new Instance(index, label, box, visibility, joints, new Mask.Patched(mask, area, 0));
  }

  /** Behind an opaque picture. */
  Instance covered(Rect area) {
    double[] hidden = joints.clone();
    for (int i = 0; i < hidden.length; i += 3) {
      if (holds(area, hidden, i, 0)) {
        hidden[i + 2] = 0;
      }
    }
    if (box == null) {
      return new Instance(index, label, null, visibility, hidden, mask);
    }
    Outline rest = box.less(area);
    return new Instance(index, label, rest, visibility * rest.area() / box.area(), hidden, mask)
        .erased(area);
  }

  Instance foreign() {
    return new Instance(FOREIGN, label, box, visibility, joints, mask);
  }

  /** This many joints as x, y, visibility on pixel centers; those that it lacks are zeros. */
  float[][] keypoints(int count) {
    float[][] keypoints = new float[count][3];
    for (int i = 0; i < joints.length; i++) {
      keypoints[i / 3][i % 3] = (float) (i % 3 == 2 ? joints[i] : joints[i] - 0.5);
    }
    return keypoints;
  }

  private static boolean holds(Rect area, double[] points, int position, double slack) {
    double x = points[position];
    double y = points[position + 1];
    return x >= area.x() - slack
        && x <= area.right() + slack
        && y >= area.y() - slack
        && y <= area.bottom() + slack;
  }
}
