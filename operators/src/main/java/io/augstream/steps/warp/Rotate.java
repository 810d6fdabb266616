package io.augstream.steps.warp;

import io.augstream.image.Matrix;
import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.step.Arguments;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Range;
import io.augstream.step.Step;
import java.util.List;
import java.util.function.Function;

/** Albumentations' {@code Rotate}. */
public final class Rotate extends BorderModeDeclaration {
  private final Parameter<Range> limit =
      optional("limit", Kinds.symmetricRange(360), List.of(-90, 90), "Degrees anticlockwise.");
  private final Parameter<Boolean> cropBorder =
      optional(
          "crop_border",
          Kinds.bool(),
          false,
          "Keeps only the largest upright rectangle within the image.");
  private final Function<Arguments, Warper> warping = warper();

  public Rotate() {
    super("rotate", "Rotates about the centre.", 0.5);
  }

  @Override
  protected Step configure(Arguments given) {
    Range degrees = given.get(limit);
    boolean crop = given.get(cropBorder);
    Warper warper = warping.apply(given);
    return (draw, canvas) -> {
      Size size = canvas.size();
      Matrix turn = Matrix.rotation(degrees.uniform(draw));
      Rect kept = crop ? inscribed(size, Math.abs(turn.a()), Math.abs(turn.b())) : size.bounds();
      Matrix matrix = Warper.aboutMiddle(size, turn).then(Matrix.translation(-kept.x(), -kept.y()));
      return warper.onto(kept.size(), matrix);
    };
  }

  /**
   * A centered w x h fits while w cos + h sin is within the width, and w sin + h cos the height.
   */
  private static Rect inscribed(Size size, double cos, double sin) {
    int width = size.width();
    int height = size.height();
    double shorter = Math.min(width, height);
    double determinant = cos * cos - sin * sin;
    double w;
    double h;
    if (shorter <= 2 * sin * cos * Math.max(width, height) || Math.abs(determinant) < 1e-9) {
      // Only the long edges bind.
      w = shorter / (2 * (width >= height ? sin : cos));
      h = shorter / (2 * (width >= height ? cos : sin));
    } else {
      w = (width * cos - height * sin) / determinant;
      h = (height * cos - width * sin) / determinant;
    }
    int left = Math.max(0, (int) ((width - w) / 2));
    int top = Math.max(0, (int) ((height - h) / 2));
    return Rect.between(
        left,
        top,
        Math.max(left + 1, Math.min(width, (int) ((width + w) / 2))),
        Math.max(top + 1, Math.min(height, (int) ((height + h) / 2))));
  }
}
