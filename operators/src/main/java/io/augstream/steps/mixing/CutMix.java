package io.augstream.steps.mixing;

import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.primitive.Paste;
import io.augstream.primitive.Primitive;
import io.augstream.primitive.Warp;
import io.augstream.step.Draw;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** torchvision's {@code CutMix}. */
public final class CutMix extends MixingDeclaration {
  public CutMix() {
    super(
        "cut_mix",
        "Pastes a rectangle of the sample before it in the record, and mixes the labels by area.");
  }

  @Override
  Paste.@Nullable Layer layer(
      Draw draw, Size canvas, int partner, List<Primitive> fit, double share) {
    double reach = Math.sqrt(share) / 2;
    Rect area =
        new Rect(draw.nextInt(canvas.width()), draw.nextInt(canvas.height()), 0, 0)
            .grown((int) (reach * canvas.width()), (int) (reach * canvas.height()))
            .intersection(canvas.bounds());
    if (area.isEmpty()) {
      return null;
    }
    fit.add(Warp.crop(area));
    return new Paste.Layer(partner, fit, area.x(), area.y(), 1);
  }
}
