package io.augstream.steps.warp;

import io.augstream.image.Size;
import io.augstream.step.Arguments;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Step;
import java.util.Arrays;
import java.util.List;

/** torchvision's {@code RandomPerspective}. */
public final class RandomPerspective extends WarpingDeclaration {
  private static final int TRIES = 10;

  private final Parameter<Double> distortionScale =
      optional(
          "distortion_scale",
          Kinds.number(0, 1),
          0.5,
          "How far a corner may move, as a share of half the side. Corners that would fold the image are drawn again.");

  public RandomPerspective() {
    super("random_perspective", "Moves each corner inwards by a random amount.", 0.5, 0);
  }

  @Override
  protected Step configure(Arguments given) {
    double distortion = given.get(distortionScale);
    Warper warper = warper(given);
    return (draw, canvas) -> {
      Size size = canvas.size();
      int right = size.width() - 1;
      int bottom = size.height() - 1;
      int reachX = (int) (distortion * Math.floorDiv(size.width(), 2));
      int reachY = (int) (distortion * Math.floorDiv(size.height(), 2));
      double[] from = {0, 0, right, 0, right, bottom, 0, bottom};
      for (int i = 0; i < TRIES; i++) {
        double[] to = new double[8];
        for (int k = 0; k < to.length; k++) {
          int inwards = draw.integer(0, k % 2 == 0 ? reachX : reachY);
          to[k] = from[k] == 0 ? inwards : from[k] - inwards;
        }
        if (Arrays.equals(from, to)) {
          break;
        }
        if (Homography.isConvex(to)) {
          return warper.through(Homography.between(from, to), size);
        }
      }
      return List.of();
    };
  }
}
