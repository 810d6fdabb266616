package io.augstream.steps.warp;

import io.augstream.image.Size;
import io.augstream.primitive.Primitive;
import io.augstream.step.Arguments;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Range;
import io.augstream.step.Step;
import java.util.List;
import java.util.function.Function;

/** Albumentations' {@code OpticalDistortion}, about the exact center. */
public final class OpticalDistortion extends BorderModeDeclaration {
  /**
   * Between the nodes of an n x n grid, either lens is off by at most 2 k side / n^2 pixels. This
   * many times k side for n^2 keeps that within a sixteenth.
   */
  private static final double FINENESS = 32;

  private static final int MAX_CELLS = 256;

  private enum Lens {
    CAMERA,
    FISHEYE
  }

  private final Parameter<Range> distortLimit =
      optional(
          "distort_limit",
          Kinds.symmetricRange(10),
          List.of(-0.05, 0.05),
          "The lens's coefficient. Above 0 it draws the corners in, as a barrel does.");
  private final Parameter<Lens> mode =
      optional(
          "mode",
          Kinds.choice(Lens.values()),
          "camera",
          "A `camera` lens follows the image's aspect; a `fisheye` one is round and stronger.");
  private final Function<Arguments, Warper> warping = warper();

  public OpticalDistortion() {
    super("optical_distortion", "Bends the image as a barrel or pincushion lens does.", 0.5);
  }

  @Override
  protected Step configure(Arguments given) {
    Range strength = given.get(distortLimit);
    Lens lens = given.get(mode);
    Warper warper = warping.apply(given);
    return (draw, canvas) -> bend(lens, strength.uniform(draw), canvas.size(), warper);
  }

  private static List<Primitive> bend(Lens lens, double k, Size size, Warper warper) {
    double width = size.width();
    double height = size.height();
    int cells =
        (int) Math.min(MAX_CELLS, 1 + Math.sqrt(FINENESS * Math.abs(k) * Math.max(width, height)));
    int nodes = cells + 1;
    double corner = (width * width + height * height) / 4;
    float[] dx = new float[nodes * nodes];
    float[] dy = new float[nodes * nodes];
    for (int row = 0, node = 0; row < nodes; row++) {
      double v = (double) row / cells - 0.5;
      double y = v * height;
      for (int column = 0; column < nodes; column++, node++) {
        double u = (double) column / cells - 0.5;
        double x = u * width;
        double squared = u * u + v * v;
        double growth =
            k * (lens == Lens.CAMERA ? squared + squared * squared : (x * x + y * y) / corner);
        dx[node] = (float) (x * growth);
        dy[node] = (float) (y * growth);
      }
    }
    return warper.displace(nodes, nodes, dx, dy);
  }
}
