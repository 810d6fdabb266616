package io.augstream.steps.warp;

import io.augstream.step.Arguments;
import io.augstream.step.Draw;
import io.augstream.step.Kinds;
import io.augstream.step.Parameter;
import io.augstream.step.Range;
import io.augstream.step.Step;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** Albumentations' {@code GridDistortion}, on cells of equal size. */
public final class GridDistortion extends BorderModeDeclaration {
  private final Parameter<Integer> numSteps =
      optional("num_steps", Kinds.integer(1, 256), 5, "The cells along each side.");
  private final Parameter<Range> distortLimit =
      optional(
          "distort_limit",
          Kinds.symmetricRange(1)
              .where(
                  range -> range.high() > -1,
                  "[low, high], each from -1 to 1 and not both -1, or x for [-x, x]"),
          List.of(-0.3, 0.3),
          "Each row and column of cells shows 1 plus this times its share of the image.");
  private final Parameter<Boolean> normalized =
      optional(
          "normalized",
          Kinds.bool(),
          true,
          "Scales the shares so that the image's edges stay in place.");
  private final Function<Arguments, Warper> warping = warper();

  public GridDistortion() {
    super("grid_distortion", "Stretches and squeezes the rows and columns of a grid.", 0.5);
  }

  @Override
  protected Step configure(Arguments given) {
    int cells = given.get(numSteps);
    Range stretch = given.get(distortLimit);
    boolean keepEdges = given.get(normalized);
    Warper warper = warping.apply(given);
    int nodes = cells + 1;
    return (draw, canvas) -> {
      float[] columns = shifts(draw, stretch, cells, keepEdges, canvas.size().width());
      float[] rows = shifts(draw, stretch, cells, keepEdges, canvas.size().height());
      float[] dx = new float[nodes * nodes];
      float[] dy = new float[nodes * nodes];
      for (int row = 0; row < nodes; row++) {
        System.arraycopy(columns, 0, dx, row * nodes, nodes);
        Arrays.fill(dy, row * nodes, (row + 1) * nodes, rows[row]);
      }
      return warper.displace(nodes, nodes, dx, dy);
    };
  }

  /** How far from each grid line its source lies, in pixels. */
  private static float[] shifts(Draw draw, Range stretch, int cells, boolean keepEdges, int side) {
    double[] lines = new double[cells + 1];
    for (int i = 1; i <= cells; i++) {
      lines[i] = lines[i - 1] + 1 + stretch.uniform(draw);
    }
    double total = keepEdges ? lines[cells] : cells;
    float[] shifts = new float[cells + 1];
    for (int i = 1; i <= cells; i++) {
      shifts[i] = (float) (side * (lines[i] / total - (double) i / cells));
    }
    return shifts;
  }
}
