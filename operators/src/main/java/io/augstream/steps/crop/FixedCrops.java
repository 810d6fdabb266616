package io.augstream.steps.crop;

import io.augstream.image.Orientation;
import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.primitive.Border;
import io.augstream.primitive.Primitive;
import io.augstream.primitive.Warp;
import io.augstream.step.Canvas;
import io.augstream.step.Draw;
import io.augstream.step.Step;
import java.util.List;

/**
 * The four corners and the middle, then the same of the flipped image.
 *
 * @param outputs 5 to leave out the flipped ones, else 10
 */
record FixedCrops(Size crop, int outputs, Orientation flip) implements Step {
  @Override
  public List<Primitive> draw(Draw draw, Canvas canvas) {
    Size input = canvas.size();
    Windows.requireFit(input, crop);
    int place = canvas.output() % 5;
    Rect window =
        place == 4
            ? Windows.centered(input, crop, false)
            : crop.bounds()
                .shifted(
                    place % 2 * (input.width() - crop.width()),
                    place / 2 * (input.height() - crop.height()));
    return canvas.output() < 5
        ? Windows.keep(window, input, Border.BLACK)
        : List.of(Warp.turn(flip, input), Warp.crop(window));
  }
}
