package io.augstream.steps.erasing;

import io.augstream.image.Rect;
import io.augstream.image.Rgb;
import io.augstream.image.Size;
import io.augstream.primitive.Patch;
import io.augstream.primitive.Primitive;
import io.augstream.step.Arguments;
import io.augstream.step.Draw;
import io.augstream.step.IntRange;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Range;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;
import io.augstream.steps.crop.Windows;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Albumentations' {@code CoarseDropout}. */
public final class CoarseDropout extends StepDeclaration {
  private static final int MAX_HOLES = 1024;

  private final Parameter<IntRange> holes =
      optional("num_holes_range", Kinds.intRange(1, MAX_HOLES), List.of(1, 2), "How many holes.");
  private final Parameter<Range> holeHeight =
      optional(
          "hole_height_range",
          Kinds.range(0, Kinds.MAX_SIDE),
          List.of(0.1, 0.2),
          "A share of the height, or pixels if it reaches 1.");
  private final Parameter<Range> holeWidth =
      optional(
          "hole_width_range",
          Kinds.range(0, Kinds.MAX_SIDE),
          List.of(0.1, 0.2),
          "In the same unit as `hole_height_range`.");
  private final Parameter<Optional<Rgb>> fill =
      optional(
          "fill",
          Kinds.fill()
              .map(Optional::of)
              .or(Kinds.word("random_uniform").map(word -> Optional.empty())),
          0,
          "The holes' colour. With `random_uniform` each draws its own.");
  private final Parameter<Optional<Integer>> fillMask =
      optional(
          "fill_mask", Kinds.classId(), "The holes' class id. By default the mask stays as it is.");

  public CoarseDropout() {
    super("coarse_dropout", "Paints over a few rectangles. Boxes and keypoints stay.", 0.5);
  }

  @Override
  protected Step configure(Arguments given) {
    IntRange count = given.get(holes);
    Range heights = given.get(holeHeight);
    Range widths = given.get(holeWidth);
    boolean inPixels = heights.high() >= 1;
    if (inPixels ? widths.high() < 1 : widths.high() > 1) {
      throw new IllegalArgumentException(
          "'hole_height_range' and 'hole_width_range' must both be shares, or both pixels");
    }
    Optional<Rgb> color = given.get(fill);
    Integer classId = given.get(fillMask).orElse(null);
    return (draw, canvas) -> {
      Size size = canvas.size();
      List<Primitive> patches = new ArrayList<>();
      for (int left = count.uniform(draw); left > 0; left--) {
        int width = side(draw, widths, inPixels, size.width());
        int height = side(draw, heights, inPixels, size.height());
        if (width > 0 && height > 0) {
          Rect hole = Windows.random(draw, size, new Size(width, height));
          patches.add(new Patch(hole, color.orElseGet(() -> anyColor(draw)), classId));
        }
      }
      return patches;
    };
  }

  private static int side(Draw draw, Range range, boolean inPixels, int room) {
    return inPixels
        ? draw.integer(Math.min(room, (int) range.low()), Math.min(room, (int) range.high()))
        : (int) (room * range.uniform(draw));
  }

  private static Rgb anyColor(Draw draw) {
    return new Rgb(draw.nextInt(256), draw.nextInt(256), draw.nextInt(256));
  }
}
