package io.augstream.steps.warp;

import io.augstream.image.Size;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Fault;
import io.augstream.step.Arguments;
import io.augstream.step.Draw;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Step;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The framing of top-down pose estimation, as HRNet does it. */
public final class CropToBox extends WarpingDeclaration {
  private static final int MAX_JOINT = 4095;

  private final Parameter<Size> size = size("The size of the result. The box grows to its aspect.");
  private final Parameter<Double> margin =
      optional("margin", Kinds.number(0.01, 100), 1.25, "The factor by which the box then grows.");
  private final Parameter<Double> scaleStd =
      optional(
          "scale_std",
          Kinds.number(0, 0.99),
          0,
          "The box grows by Normal(1, this), clipped at one deviation.");
  private final Parameter<Double> rotationStd =
      optional(
          "rotation_std",
          Kinds.number(0, 180),
          0,
          "It turns by Normal(0, this) degrees, clipped at two deviations.");
  private final Parameter<Double> rotationP =
      optional("rotation_p", Kinds.probability(), 1, "The chance that it turns.");
  private final Parameter<Double> halfBodyP =
      optional(
          "half_body_p",
          Kinds.probability(),
          0,
          "The chance of framing the joints of half the body in place of the box.");
  private final Parameter<Integer> halfBodyMinJoints =
      optional(
          "half_body_min_joints",
          Kinds.integer(0, MAX_JOINT),
          9,
          "The fewest labelled joints with which that may happen.");
  private final Parameter<Double> halfBodyMargin =
      optional(
          "half_body_margin", Kinds.number(0.01, 100), 1.5, "The `margin` around those joints.");
  private final Parameter<List<Integer>> upperBody =
      optional(
          "upper_body",
          Kinds.listOf(Kinds.integer(0, MAX_JOINT), 1, MAX_JOINT),
          IntStream.rangeClosed(0, 10).boxed().toList(),
          "The joints of the upper half; COCO's by default.");
  private final Parameter<Double> upperBodyP =
      optional(
          "upper_body_p",
          Kinds.probability(),
          0.5,
          "The chance of the upper half, where both have three joints.");

  public CropToBox() {
    super(
        "crop_to_box", "Warps the sample's first box onto a fixed canvas, for top-down keypoints.");
  }

  @Override
  protected Step configure(Arguments given) {
    Size canvasSize = given.get(size);
    double boxMargin = given.get(margin);
    double scaleSpread = given.get(scaleStd);
    double angleSpread = given.get(rotationStd);
    double turnChance = given.get(rotationP);
    BitSet upper = new BitSet();
    given.get(upperBody).forEach(upper::set);
    HalfBody halfBody =
        new HalfBody(
            given.get(halfBodyP),
            given.get(halfBodyMinJoints),
            upper,
            given.get(upperBodyP),
            given.get(halfBodyMargin));
    Warper warper = warper(given);
    return (draw, canvas) -> {
      float[][] boxes = canvas.boxes();
      if (boxes.length == 0) {
        throw new BadSampleException(
            Fault.UNFIT,
            "crop_to_box needs a box, and this sample has none; with COCO, use --per-box");
      }
      float[][][] keypoints = canvas.keypoints();
      CropFrame half = keypoints.length == 0 ? null : halfBody.draw(draw, keypoints[0]);
      CropFrame frame = half == null ? CropFrame.around(boxes[0], boxMargin) : half;
      double growth = 1 + scaleSpread * clippedNormal(draw, 1);
      double degrees = draw.chance(turnChance) ? angleSpread * clippedNormal(draw, 2) : 0;
      return warper.onto(canvasSize, frame.onto(canvasSize, growth, degrees));
    };
  }

  private static double clippedNormal(Draw draw, double limit) {
    return Math.max(-limit, Math.min(limit, draw.normal(0, 1)));
  }

  /**
   * Now and then frames a person's upper or lower joints alone.
   *
   * @param minJoints the fewest labeled joints with which it does
   */
  private record HalfBody(
      double p, int minJoints, BitSet upperJoints, double upperP, double margin) {
    private static final int ENOUGH = 3;

    /**
     * Takes each joint as (x, y, visibility), and gives null where the whole box is to be shown.
     */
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
      boolean takesUpper =
          lower.count() < ENOUGH || (draw.chance(upperP) && upper.count() >= ENOUGH);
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
}
