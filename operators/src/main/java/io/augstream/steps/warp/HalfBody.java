package io.augstream.steps.warp;

import io.augstream.step.Draw;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import org.jspecify.annotations.Nullable;

/**
 * Now and then frames a person's upper or lower joints alone.
 *
 * @param minJoints the fewest labeled joints with which it does
 */
record HalfBody(double p, int minJoints, BitSet upperJoints, double upperP, double margin) {
  private static final int ENOUGH = 3;

  /** Takes each joint as (x, y, visibility), and gives null where the whole box is to be shown. */
  @Nullable CropFrame draw(Draw draw, float[][] joints) {
    if (!draw.chance(p)) {
      return null;
    }
    Half upper = new Half();
    Half lower = new Half();
    for (int i = 0; i < joints.length; i++) {
      if (joints[i][2] > 0) {
        (upperJoints.get(i) ? upper : lower).add(joints[i]);
      }
    }
    if (upper.count() + lower.count() < minJoints) {
      return null;
    }
    boolean takesUpper = lower.count() < ENOUGH || (draw.chance(upperP) && upper.count() >= ENOUGH);
    return (takesUpper ? upper : lower).frame(margin);
  }

  private static final class Half {
    private final DoubleSummaryStatistics x = new DoubleSummaryStatistics();
    private final DoubleSummaryStatistics y = new DoubleSummaryStatistics();

    /** Joints are on pixel centers, and frames on edges. */
    void add(float[] joint) {
      x.accept(joint[0] + 0.5);
      y.accept(joint[1] + 0.5);
    }

    long count() {
      return x.getCount();
    }

    /** Centered on the joints' mean; null unless they lie apart. */
    @Nullable CropFrame frame(double margin) {
      double width = x.getMax() - x.getMin();
      double height = y.getMax() - y.getMin();
      return width > 0 || height > 0
          ? new CropFrame(x.getAverage(), y.getAverage(), margin * width, margin * height)
          : null;
    }
  }
}
