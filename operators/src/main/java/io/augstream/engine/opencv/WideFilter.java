package io.augstream.engine.opencv;

import io.augstream.image.Size;
import io.augstream.primitive.Sampling;
import java.util.Arrays;
import org.bytedeco.opencv.opencv_core.Mat;

/**
 * An antialiased resize by its definition, for canvases so thin that they are all edge. There
 * OpenCV's reflected borders and whole-pixel halvings would show in every pixel.
 */
final class WideFilter {
  private WideFilter() {}

  /** The filter's weight at this distance from its center, before it is widened. */
  static double weight(Sampling sampling, double distance) {
    double t = Math.abs(distance);
    if (sampling == Sampling.BILINEAR) {
      return Math.max(0, 1 - t);
    }
    // Keys' cubic, with a = -0.5.
    return t < 1 ? (1.5 * t - 2.5) * t * t + 1 : t < 2 ? ((2.5 - 0.5 * t) * t - 4) * t + 2 : 0;
  }

  static void resize(Mat source, Sampling sampling, Mat result) {
    Size input = Mats.size(source);
    Size canvas = Mats.size(result);
    Kernel[] columns = new Kernel[canvas.width()];
    Arrays.setAll(columns, x -> Kernel.of(x, input.width(), canvas.width(), sampling));
    MatRows from = new MatRows(source);
    MatRows to = new MatRows(result);
    byte[] in = new byte[3 * input.width()];
    float[] blended = new float[in.length];
    byte[] out = new byte[3 * canvas.width()];
    for (int y = 0; y < canvas.height(); y++) {
      Kernel rows = Kernel.of(y, input.height(), canvas.height(), sampling);
      Arrays.fill(blended, 0);
      for (int tap = 0; tap < rows.weights().length; tap++) {
        from.read(rows.first() + tap, in);
        float weight = rows.weights()[tap];
        for (int i = 0; i < in.length; i++) {
          blended[i] += weight * (in[i] & 0xFF);
        }
      }
      for (int i = 0; i < out.length; i++) {
        Kernel taps = columns[i / 3];
        double sum = 0;
        for (int tap = 0; tap < taps.weights().length; tap++) {
          sum += taps.weights()[tap] * blended[3 * (taps.first() + tap) + i % 3];
        }
        out[i] = (byte) Math.max(0, Math.min(255, Math.round(sum)));
      }
      to.write(y, out);
    }
  }

  /** The weights, summing to 1, of the input pixels from {@code first} on. */
  private record Kernel(int first, float[] weights) {
    static Kernel of(int pixel, int from, int to, Sampling sampling) {
      double center = (pixel + 0.5) * from / to;
      double width = Math.max(1, (double) from / to);
      double reach = sampling == Sampling.BILINEAR ? width : 2 * width;
      int first = (int) Math.max(0, center - reach);
      double[] raw = new double[(int) Math.min(from, Math.ceil(center + reach)) - first];
      Arrays.setAll(raw, i -> weight(sampling, (first + i + 0.5 - center) / width));
      double sum = Arrays.stream(raw).sum();
      float[] weights = new float[raw.length];
      for (int i = 0; i < raw.length; i++) {
        weights[i] = (float) (raw[i] / sum);
      }
      return new Kernel(first, weights);
    }
  }
}
