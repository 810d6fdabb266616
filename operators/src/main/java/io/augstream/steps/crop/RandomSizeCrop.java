package io.augstream.steps.crop;

import io.augstream.image.Size;
import io.augstream.primitive.Warp;
import io.augstream.step.Arguments;
import io.augstream.step.Draw;
import io.augstream.step.IntRange;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;
import java.util.List;

/** DETR's {@code RandomSizeCrop}. */
public final class RandomSizeCrop extends StepDeclaration {
  private final Parameter<IntRange> side =
      required(
          "side",
          Kinds.intRange(1, Kinds.MAX_SIDE),
          "Height and width are each drawn from this, as far as the image has it.");

  public RandomSizeCrop() {
    super("random_size_crop", "Crops a window of random height and width, at a random place.");
  }

  @Override
  protected Step configure(Arguments given) {
    IntRange sides = given.get(side);
    return (draw, canvas) -> {
      Size from = canvas.size();
      int width = within(draw, sides, from.width());
      int height = within(draw, sides, from.height());
      return List.of(Warp.crop(Windows.random(draw, from, new Size(width, height))));
    };
  }

  private static int within(Draw draw, IntRange sides, int room) {
    return draw.integer(Math.min(sides.low(), room), Math.min(sides.high(), room));
  }
}
