package io.augstream.engine.fused;

import io.augstream.image.Raster;
import io.augstream.image.Rect;
import io.augstream.kernel.ColorKernels;
import io.augstream.primitive.Measure;

/** Measures a whole canvas. */
record RasterStatistics(Raster raster, Rect canvas) implements Measure.Statistics {
  @Override
  public double[] means() {
    long[] sums = new long[3];
    for (int y = 0; y < canvas.height(); y += rowsAtOnce()) {
      ColorKernels.sum(raster.pixels(), raster.row(y), rowsAtOnce() * canvas.width(), sums);
    }
    double pixels = (double) canvas.pixels();
    return new double[] {sums[0] / pixels, sums[1] / pixels, sums[2] / pixels};
  }

  @Override
  public int[] histogram() {
    int[] counts = new int[768];
    for (int y = 0; y < canvas.height(); y += rowsAtOnce()) {
      ColorKernels.histogram(raster.pixels(), raster.row(y), rowsAtOnce() * canvas.width(), counts);
    }
    return counts;
  }

  private int rowsAtOnce() {
    return raster.stride() == canvas.width() ? canvas.height() : 1;
  }
}
