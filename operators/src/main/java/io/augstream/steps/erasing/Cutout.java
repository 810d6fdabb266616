package io.augstream.steps.erasing;

import io.augstream.image.Rect;
import io.augstream.image.Rgb;
import io.augstream.image.Size;
import io.augstream.primitive.Patch;
import io.augstream.primitive.Primitive;
import io.augstream.step.Arguments;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Step;
import io.augstream.step.StepDeclaration;
import java.util.ArrayList;
import java.util.List;

/** DeVries and Taylor's Cutout. */
public final class Cutout extends StepDeclaration {
  private final Parameter<Size> size =
      size("The size of a hole, before the image's edges clip it.");
  private final Parameter<Integer> holes =
      optional("holes", Kinds.integer(1, 1024), 1, "How many holes.");
  private final Parameter<Rgb> fill =
      optional(
          "fill",
          Kinds.fill(),
          "mean",
          "The holes' colour. The output's `mean` is 0 once normalised.");

  public Cutout() {
    super("cutout", "Paints over a rectangle centred on any pixel. Targets stay.");
  }

  @Override
  protected Step configure(Arguments given) {
    Size hole = given.get(size);
    Rect centered = hole.bounds().shifted(-(hole.width() / 2), -(hole.height() / 2));
    int count = given.get(holes);
    Rgb color = given.get(fill);
    return (draw, canvas) -> {
      Rect bounds = canvas.size().bounds();
      List<Primitive> patches = new ArrayList<>(count);
      for (int i = 0; i < count; i++) {
        Rect area = centered.shifted(draw.nextInt(bounds.width()), draw.nextInt(bounds.height()));
        patches.add(new Patch(area.intersection(bounds), color, null));
      }
      return patches;
    };
  }
}
