package io.augstream.engine.opencv;

import io.augstream.image.Rgb;
import java.util.Arrays;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.opencv.opencv_core.Mat;

/** A matrix's rows as Java bytes, for the little that OpenCV has no call for. */
final class MatRows {
  private final BytePointer data;
  private final long step;

  MatRows(Mat mat) {
    data = mat.data();
    step = mat.step();
  }

  void read(int y, byte[] row) {
    data.position(y * step).get(row, 0, row.length);
  }

  void write(int y, byte[] row) {
    data.position(y * step).put(row, 0, row.length);
  }

  /** Copies the pixel at each listed column and row, or the fill where either is negative. */
  static void gather(Mat source, int[] columns, int[] rows, Rgb fill, Mat destination) {
    int first = Arrays.stream(columns).filter(column -> column >= 0).min().orElse(0);
    int count = Math.max(first, Arrays.stream(columns).max().orElseThrow()) - first + 1;
    MatRows from = new MatRows(source.colRange(first, first + count));
    MatRows to = new MatRows(destination);
    // The fill stands after the row, as one more pixel.
    byte[] in = new byte[3 * count + 3];
    for (int channel = 0; channel < 3; channel++) {
      in[3 * count + channel] = (byte) (fill.packed() >> (8 * channel));
    }
    byte[] out = new byte[3 * columns.length];
    for (int y = 0; y < rows.length; y++) {
      if (y == 0 || rows[y] != rows[y - 1]) {
        if (rows[y] >= 0) {
          from.data.position(rows[y] * from.step).get(in, 0, 3 * count);
        }
        for (int x = 0; x < columns.length; x++) {
          int at = 3 * (rows[y] < 0 || columns[x] < 0 ? count : columns[x] - first);
          out[3 * x] = in[at];
          out[3 * x + 1] = in[at + 1];
          out[3 * x + 2] = in[at + 2];
        }
      }
      to.write(y, out);
    }
  }
}
