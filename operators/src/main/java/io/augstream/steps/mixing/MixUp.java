package io.augstream.steps.mixing;

import io.augstream.image.Size;
import io.augstream.primitive.Paste;
import io.augstream.primitive.Primitive;
import io.augstream.step.Draw;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** torchvision's {@code MixUp}. */
public final class MixUp extends MixingDeclaration {
  public MixUp() {
    super("mix_up", "Blends the image and its label with the sample before it in the record.");
  }

  @Override
  Paste.@Nullable Layer layer(
      Draw draw, Size canvas, int partner, List<Primitive> fit, double share) {
    return share == 0 ? null : new Paste.Layer(partner, fit, 0, 0, (float) share);
  }
}
