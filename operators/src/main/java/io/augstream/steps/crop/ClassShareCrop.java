package io.augstream.steps.crop;

import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.primitive.Warp;
import io.augstream.step.Arguments;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;
import java.util.List;
import java.util.Map;

/** The random crop of MMSegmentation, with its {@code cat_max_ratio}. */
public final class ClassShareCrop extends StepDeclaration {
  private final Parameter<Size> size =
      size("The size of the crop, as far as the image has it. Nothing is padded.");
  private final Parameter<Double> maxShare =
      optional(
          "max_share",
          Kinds.positive(1),
          0.75,
          "The largest class should cover less than this share of the labelled pixels.");
  private final Parameter<Integer> ignore =
      optional("ignore", Kinds.classId(), 255, "The class id of unlabelled pixels.");
  private final Parameter<Integer> redraws =
      optional(
          "redraws",
          Kinds.integer(0, 100),
          10,
          "How often it may be drawn again. The last is kept whatever it holds.");

  public ClassShareCrop() {
    super(
        "class_share_crop",
        "Crops at random, and again while one class of the mask fills too much of the crop.");
  }

  @Override
  protected Step configure(Arguments given) {
    Size crop = given.get(size);
    double limit = given.get(maxShare);
    int unlabeled = given.get(ignore);
    int tries = given.get(redraws);
    return (draw, canvas) -> {
      Size from = canvas.size();
      Size kept =
          new Size(Math.min(crop.width(), from.width()), Math.min(crop.height(), from.height()));
      if (kept.equals(from)) {
        return List.of();
      }
      Rect window = Windows.random(draw, from, kept);
      for (int i = 0; i < tries && isDominated(canvas.classAreas(window), unlabeled, limit); i++) {
        window = Windows.random(draw, from, kept);
      }
      return List.of(Warp.crop(window));
    };
  }

  /** A window with no labeled pixel counts too; a sample with no mask does not. */
  private static boolean isDominated(Map<Integer, Integer> areas, int unlabeled, double limit) {
    long labeled = 0;
    int largest = 0;
    for (Map.Entry<Integer, Integer> area : areas.entrySet()) {
      if (area.getKey() != unlabeled) {
        labeled += area.getValue();
        largest = Math.max(largest, area.getValue());
      }
    }
    return !areas.isEmpty() && largest >= limit * labeled;
  }
}
