package io.augstream.steps.crop;

import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.primitive.Border;
import io.augstream.primitive.Primitive;
import io.augstream.primitive.Warp;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Fault;
import io.augstream.step.Draw;
import java.util.List;

/** Places a crop on a canvas. */
public final class Windows {
  private Windows() {}

  /** Anywhere that it fits, each place as likely. */
  public static Rect random(Draw draw, Size input, Size crop) {
    requireFit(input, crop);
    return new Rect(
        draw.integer(0, input.width() - crop.width()),
        draw.integer(0, input.height() - crop.height()),
        crop.width(),
        crop.height());
  }

  /** In the middle; it may reach past the canvas. Ties go down, or to even as in Python. */
  public static Rect centered(Size input, Size crop, boolean roundsDown) {
    return new Rect(
        centeredOffset(input.width(), crop.width(), roundsDown),
        centeredOffset(input.height(), crop.height(), roundsDown),
        crop.width(),
        crop.height());
  }

  /** The crop or pad that keeps this window; nothing if it is the whole canvas. */
  public static List<Primitive> keep(Rect window, Size input, Border border) {
    return window.equals(input.bounds()) ? List.of() : List.of(Warp.crop(window, border));
  }

  /** Rejects a sample that is smaller than its crop. */
  public static void requireFit(Size input, Size crop) {
    if (crop.width() > input.width() || crop.height() > input.height()) {
      throw new BadSampleException(
          Fault.UNFIT,
          "a crop of %s (width x height) doesn't fit an image of %s; resize or pad it first"
              .formatted(crop, input));
    }
  }

  /** A pad's odd pixel goes after the image. */
  private static int centeredOffset(int length, int crop, boolean roundsDown) {
    return crop > length || roundsDown
        ? (length - crop) / 2
        : (int) Math.rint((length - crop) / 2.0);
  }
}
