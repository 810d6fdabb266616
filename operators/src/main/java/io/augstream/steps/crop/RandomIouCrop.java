package io.augstream.steps.crop;

import io.augstream.image.Matrix;
import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.primitive.Border;
import io.augstream.primitive.Primitive;
import io.augstream.primitive.Sampling;
import io.augstream.primitive.Warp;
import io.augstream.step.Arguments;
import io.augstream.step.Canvas;
import io.augstream.step.Draw;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Range;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;
import java.util.List;

/** torchvision's {@code RandomIoUCrop}, from the SSD detector. */
public final class RandomIouCrop extends StepDeclaration {
  /** torchvision tries for ever where no option can be met. */
  private static final int ROUNDS = 50;

  private final Parameter<Double> minScale =
      optional("min_scale", Kinds.number(0, 1), 0.3, "The least side, over the image's.");
  private final Parameter<Double> maxScale =
      optional("max_scale", Kinds.positive(1), 1, "The greatest side, over the image's.");
  private final Parameter<Double> minAspectRatio =
      optional(
          "min_aspect_ratio", Kinds.number(0, Kinds.NO_LIMIT), 0.5, "The least width over height.");
  private final Parameter<Double> maxAspectRatio =
      optional(
          "max_aspect_ratio", Kinds.positive(Kinds.NO_LIMIT), 2, "The greatest width over height.");
  private final Parameter<List<Double>> samplerOptions =
      optional(
          "sampler_options",
          Kinds.listOf(Kinds.number(0, Kinds.NO_LIMIT), 1, 100),
          List.of(0, 0.1, 0.3, 0.5, 0.7, 0.9, 1),
          "The overlaps to choose from, one of which some box must reach. 1 means no crop.");
  private final Parameter<Integer> trials =
      optional("trials", Kinds.integer(1, 1000), 40, "Crops to try before choosing again.");

  public RandomIouCrop() {
    super(
        "random_iou_crop",
        "Crops so that a box overlaps the crop enough, and keeps the boxes centred in it. An image with no boxes stays whole.");
  }

  @Override
  protected Step configure(Arguments given) {
    Range scales = new Range(given.get(minScale), given.get(maxScale));
    Range aspects = new Range(given.get(minAspectRatio), given.get(maxAspectRatio));
    if (scales.low() > scales.high() || aspects.low() > aspects.high()) {
      throw new IllegalArgumentException(
          "'min_scale' and 'min_aspect_ratio' may not be above 'max_scale' and 'max_aspect_ratio'");
    }
    return new Search(scales, aspects, given.get(samplerOptions), given.get(trials));
  }

  private record Search(Range scales, Range aspects, List<Double> overlaps, int trials)
      implements Step {
    @Override
    public List<Primitive> draw(Draw draw, Canvas canvas) {
      float[][] boxes = canvas.boxes();
      for (int round = 0; round < ROUNDS && boxes.length > 0; round++) {
        double overlap = overlaps.get(draw.nextInt(overlaps.size()));
        if (overlap >= 1) {
          break;
        }
        for (int trial = 0; trial < trials; trial++) {
          Rect window = window(draw, canvas.size());
          if (!window.isEmpty() && bestOverlap(window, boxes) >= overlap) {
            Matrix shift = Matrix.translation(-window.x(), -window.y());
            return List.of(new Warp(shift, window.size(), Sampling.NEAREST, Border.BLACK, true));
          }
        }
      }
      return List.of();
    }

    /** Empty where its aspect is out of range. */
    private Rect window(Draw draw, Size input) {
      int width = (int) (input.width() * scales.uniform(draw));
      int height = (int) (input.height() * scales.uniform(draw));
      if (width < aspects.low() * height || width > aspects.high() * height) {
        return Rect.EMPTY;
      }
      int left = (int) draw.uniform(0, input.width() - width);
      int top = (int) draw.uniform(0, input.height() - height);
      return new Rect(left, top, width, height);
    }

    /** Intersection over union, among the boxes centered in the window; -1 with none. */
    private static double bestOverlap(Rect window, float[][] boxes) {
      double best = -1;
      for (float[] box : boxes) {
        double x = (box[0] + box[2]) / 2;
        double y = (box[1] + box[3]) / 2;
        if (window.x() < x && x < window.right() && window.y() < y && y < window.bottom()) {
          double shared =
              (Math.min(box[2], window.right()) - Math.max(box[0], window.x()))
                  * (Math.min(box[3], window.bottom()) - Math.max(box[1], window.y()));
          double area = (box[2] - box[0]) * (box[3] - box[1]);
          best = Math.max(best, shared / (area + (double) window.pixels() - shared));
        }
      }
      return best;
    }
  }
}
