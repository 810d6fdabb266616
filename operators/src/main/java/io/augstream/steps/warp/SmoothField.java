package io.augstream.steps.warp;

import io.augstream.image.Size;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Fault;
import io.augstream.step.Draw;
import io.augstream.steps.filter.Gaussian;

/**
 * Stands in for uniform noise in -1..1 at every pixel, blurred by a Gaussian. It has that field's
 * variance and correlation once its nodes are interpolated bilinearly, but only one node for each
 * sigma along each axis.
 */
public final class SmoothField {
  /** Two fields this large take 128 MiB. */
  private static final long MAX_NODES = 1 << 24;

  private final Axis across;
  private final Axis down;

  /** The sigmas are in pixels. */
  public SmoothField(Size canvas, double sigmaX, double sigmaY) {
    across = Axis.of(canvas.width(), sigmaX);
    down = Axis.of(canvas.height(), sigmaY);
    if ((long) across.drawn() * down.drawn() > MAX_NODES) {
      throw new BadSampleException(
          Fault.TOO_LARGE,
          "an elastic field for %s pixels needs over %d nodes; raise sigma or resize first"
              .formatted(canvas, MAX_NODES));
    }
  }

  public int columns() {
    return across.nodes();
  }

  public int rows() {
    return down.nodes();
  }

  /** A fresh field times {@code gain}, row by row. */
  public float[] draw(Draw draw, double gain) {
    int columns = columns();
    float[] noise = new float[across.drawn()];
    float[] rowsBlurred = new float[columns * down.drawn()];
    float scale = (float) (gain * across.gain() * down.gain());
    for (int y = 0; y < down.drawn(); y++) {
      for (int x = 0; x < noise.length; x++) {
        noise[x] = scale * (2 * draw.nextFloat() - 1);
      }
      for (int tap = 0; tap < across.kernel().length; tap++) {
        add(across.kernel()[tap], noise, tap, rowsBlurred, y * columns, columns);
      }
    }
    float[] field = new float[columns * rows()];
    for (int tap = 0; tap < down.kernel().length; tap++) {
      add(down.kernel()[tap], rowsBlurred, tap * columns, field, 0, field.length);
    }
    return field;
  }

  private static void add(float weight, float[] from, int start, float[] to, int at, int count) {
    for (int i = 0; i < count; i++) {
      to[at + i] += weight * from[start + i];
    }
  }

  /** The blur of the nodes along one axis, and the gain that restores the variance. */
  private record Axis(int nodes, float[] kernel, double gain) {
    /** In nodes. Past it the whole canvas moves as one anyway. */
    private static final double WIDEST = 8;

    static Axis of(int length, double sigma) {
      int cells = (int) Math.ceil(length / Math.max(1, sigma));
      double inNodes = Math.min(WIDEST, sigma * cells / length);
      // Interpolation blurs too. With a node on every pixel edge, all centers lie halfway between.
      double blend = cells == length ? 1 / 4.0 : 1 / 6.0;
      float[] kernel = Gaussian.kernel(Math.sqrt(Math.max(0, inNodes * inNodes - blend)));
      double interpolated =
          (1 - 2 * blend) * correlation(kernel, 0) + 2 * blend * correlation(kernel, 1);
      // From a sigma of 1 on, a sampled Gaussian's squares sum to the integral.
      double wanted =
          sigma < 1 ? correlation(Gaussian.kernel(sigma), 0) : 1 / (2 * Math.sqrt(Math.PI) * sigma);
      return new Axis(cells + 1, kernel, Math.sqrt(wanted / interpolated));
    }

    /** How many random numbers make the nodes. */
    int drawn() {
      return nodes + kernel.length - 1;
    }

    private static double correlation(float[] kernel, int lag) {
      double sum = 0;
      for (int i = lag; i < kernel.length; i++) {
        sum += kernel[i] * kernel[i - lag];
      }
      return sum;
    }
  }
}
