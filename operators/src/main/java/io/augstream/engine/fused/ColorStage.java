package io.augstream.engine.fused;

import io.augstream.image.Raster;
import io.augstream.image.Rect;
import io.augstream.kernel.ColorKernels;
import io.augstream.kernel.ColorMatrixKernel;
import io.augstream.kernel.HueKernels;
import io.augstream.primitive.HsvShift;
import io.augstream.primitive.Measure;
import io.augstream.primitive.Pointwise;
import io.augstream.primitive.ToneCurve;
import java.util.ArrayList;
import java.util.List;

/** Changes colors in place, one change after another, clipping after each. */
final class ColorStage extends Stage {
  private final Stage input;
  private final List<Change> changes = new ArrayList<>(4);

  private interface Change {
    void apply(int[] pixels, int from, int count);
  }

  ColorStage(Stage input, List<Pointwise> primitives) {
    super(input.window, input.scratch);
    this.input = input;
    for (Pointwise primitive : primitives) {
      changes.add(
          primitive.<Change>match(
              matrix -> new ColorMatrixKernel(matrix)::apply,
              ColorStage::lookUp,
              ColorStage::onWheel));
    }
  }

  /** Makes and measures the whole input, then changes a window of it as the measure decides. */
  static Stage measured(Stage input, Measure measure, Rect window) {
    Raster whole = input.whole();
    Pointwise change = measure.decideFrom(new RasterStatistics(whole, input.window));
    return new ColorStage(new RasterStage(whole, window, input.scratch), List.of(change));
  }

  @Override
  void fill(int top, int rows, int[] target, int to) {
    input.fill(top, rows, target, to);
    for (Change change : changes) {
      change.apply(target, to, rows * window.width());
    }
  }

  private static Change lookUp(ToneCurve curve) {
    int[][] tables = {new int[256], new int[256], new int[256]};
    for (int channel = 0; channel < 3; channel++) {
      for (int level = 0; level < 256; level++) {
        tables[channel][level] = curve.at(channel, level) << (8 * channel);
      }
    }
    return (pixels, from, count) ->
        ColorKernels.curve(pixels, from, count, tables[0], tables[1], tables[2]);
  }

  private static Change onWheel(HsvShift shift) {
    int turn = shift.wheelSteps();
    return (pixels, from, count) -> {
      HueKernels.toWheel(pixels, from, count, turn);
      if (!shift.turnsOnly()) {
        HueKernels.scale(pixels, from, count, shift);
      }
      HueKernels.fromWheel(pixels, from, count);
    };
  }

  /** Measures a whole canvas. */
  private record RasterStatistics(Raster raster, Rect canvas) implements Measure.Statistics {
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
        ColorKernels.histogram(
            raster.pixels(), raster.row(y), rowsAtOnce() * canvas.width(), counts);
      }
      return counts;
    }

    private int rowsAtOnce() {
      return raster.stride() == canvas.width() ? canvas.height() : 1;
    }
  }
}
