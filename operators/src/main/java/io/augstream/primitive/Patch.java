package io.augstream.primitive;

import io.augstream.image.Rect;
import io.augstream.image.Rgb;
import org.jspecify.annotations.Nullable;

/**
 * Paints a rectangle, as far as it lies on the canvas. Boxes and keypoints stay.
 *
 * @param maskFill the class id to paint there, or null to leave masks alone
 */
public record Patch(Rect area, Rgb fill, @Nullable Integer maskFill) implements Standalone {

  @Override
  public <R> R accept(Visitor<R> visitor) {
    return visitor.patch(this);
  }
}
