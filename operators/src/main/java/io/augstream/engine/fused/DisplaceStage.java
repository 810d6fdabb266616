package io.augstream.engine.fused;

import io.augstream.image.Matrix;
import io.augstream.image.Raster;
import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.kernel.Points;
import io.augstream.plan.WarpPass;
import io.augstream.primitive.Displace;

/**
 * Samples through a grid of shifts, of which two rows at a time are spread to the window's width.
 */
final class DisplaceStage extends SamplingStage {
  private static final Matrix PAST_APRON = Matrix.translation(WarpPass.APRON, WarpPass.APRON);

  private final Displace grid;
  private final Size canvas;
  private final int[] nodes;
  private final float[] shares;

  /** Shifts in x and in y, along grid rows; row r is kept in place r % 2. */
  private final float[][][] spread;

  private final int[] spreadRows = {-1, -1};

  DisplaceStage(Stage input, Displace grid, Size padded, Size canvas, Rect window) {
    super(input, padded, grid.sampling(), grid.border().mode(), window);
    this.grid = grid;
    this.canvas = canvas;
    spread = new float[2][2][window.width() + Raster.SLACK];
    nodes = new int[window.width()];
    shares = new float[window.width()];
    for (int i = 0; i < nodes.length; i++) {
      double position = (window.x() + i + 0.5) * (grid.columns() - 1) / canvas.width();
      nodes[i] = (int) position;
      shares[i] = (float) (position - nodes[i]);
    }
  }

  @Override
  void fill(int top, int rows, int[] target, int to) {

    for (int y = top; y < top + rows; y++, to += window.width()) {
      sample(y, window.x(), window.right(), target, to);
    }
  }

  @Override
  void choose(Points points, int x, int y, int count) {
    double position = (y + 0.5) * (grid.rows() - 1) / canvas.height();
    int node = (int) position;
    float share = (float) (position - node);
    float[][] above = spreadRow(node);
    float[][] below = spreadRow(node + 1);
    points.map(PAST_APRON, x, y, count);
    points.shift(false, above[0], below[0], x - window.x(), share, count);
    points.shift(true, above[1], below[1], x - window.x(), share, count);
  }

  private float[][] spreadRow(int row) {
    float[][] shifts = spread[row % 2];
    if (spreadRows[row % 2] != row) {
      spreadRows[row % 2] = row;
      interpolate(grid.dx(), row * grid.columns(), shifts[0]);
      interpolate(grid.dy(), row * grid.columns(), shifts[1]);
    }
    return shifts;
  }

  private void interpolate(float[] values, int first, float[] shifts) {
    for (int i = 0; i < nodes.length; i++) {
      float left = values[first + nodes[i]];
      shifts[i] = left + shares[i] * (values[first + nodes[i] + 1] - left);
    }
  }
}
