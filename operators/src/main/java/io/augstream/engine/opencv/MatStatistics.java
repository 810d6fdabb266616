package io.augstream.engine.opencv;

import static org.bytedeco.opencv.global.opencv_core.mean;

import io.augstream.primitive.Measure;
import org.bytedeco.opencv.opencv_core.Mat;
import org.bytedeco.opencv.opencv_core.Scalar;

/** Measures a whole canvas. */
record MatStatistics(Mat canvas) implements Measure.Statistics {
  @Override
  public double[] means() {
    Scalar means = mean(canvas);
    return new double[] {means.get(0), means.get(1), means.get(2)};
  }

  /** calcHist takes a pass for each channel, and returns floats, which can't count past 2^24. */
  @Override
  public int[] histogram() {
    int[] counts = new int[768];
    MatRows rows = new MatRows(canvas);
    byte[] row = new byte[3 * canvas.cols()];
    for (int y = 0, height = canvas.rows(); y < height; y++) {
      rows.read(y, row);
      for (int i = 0; i < row.length; i += 3) {
        counts[row[i] & 0xFF]++;
        counts[256 + (row[i + 1] & 0xFF)]++;
        counts[512 + (row[i + 2] & 0xFF)]++;
      }
    }
    return counts;
  }
}
