package io.augstream.engine.opencv;

import static org.bytedeco.opencv.global.opencv_core.ALGO_HINT_DEFAULT;
import static org.bytedeco.opencv.global.opencv_core.BORDER_ISOLATED;
import static org.bytedeco.opencv.global.opencv_core.BORDER_REFLECT;
import static org.bytedeco.opencv.global.opencv_core.CV_8U;
import static org.bytedeco.opencv.global.opencv_imgproc.GaussianBlur;
import static org.bytedeco.opencv.global.opencv_imgproc.INTER_AREA;
import static org.bytedeco.opencv.global.opencv_imgproc.resize;
import static org.bytedeco.opencv.global.opencv_imgproc.sepFilter2D;

import io.augstream.codec.PooledMat;
import io.augstream.image.Rgb;
import io.augstream.image.Size;
import io.augstream.primitive.Resize;
import io.augstream.primitive.Sampling;
import java.util.Arrays;
import org.bytedeco.opencv.global.opencv_imgproc;
import org.bytedeco.opencv.opencv_core.Mat;
import org.bytedeco.opencv.opencv_core.Point;

/**
 * Resizes. OpenCV has no filter that widens as the image shrinks, but for a box. So the image is
 * halved while it is far too large, smoothed until all the steps together spread a pixel as far as
 * the widened filter would, and then sampled.
 */
final class Resizes {
  /** Halving stops short of this factor, which leaves the shape of the filter to the smoothing. */
  private static final double MAX_FACTOR = 4;

  /** In pixels. A thinner canvas is left to {@link WideFilter}. */
  private static final int MIN_SIDE = 16;

  /** In square pixels. Less smoothing than this changes next to no level. */
  private static final double MIN_VARIANCE = 0.01;

  private final PooledMat[] halves;
  private final PooledMat smoothed;

  Resizes(MatPools pools) {
    halves = new PooledMat[] {pools.add(), pools.add()};
    smoothed = pools.add();
  }

  Mat resize(Mat source, Resize resize, PooledMat pool) {
    Size input = Mats.size(source);
    Size canvas = resize.canvas();
    Mat result = pool.rgb(canvas);
    if (resize.sampling() == Sampling.NEAREST) {
      // Both of OpenCV's nearest modes drift from the pixel under the center.
      int[] columns = nearest(input.width(), canvas.width());
      MatRows.gather(source, columns, nearest(input.height(), canvas.height()), Rgb.BLACK, result);
      return result;
    }
    int interpolation = Mats.interpolation(resize.sampling());
    if (!resize.antialias()) {
      opencv_imgproc.resize(source, result, Mats.extent(canvas), 0, 0, interpolation);
      return result;
    }
    if (Math.min(canvas.width(), canvas.height()) < MIN_SIDE) {
      WideFilter.resize(source, resize.sampling(), result);
      return result;
    }
    Axis x = new Axis((double) input.width() / canvas.width(), 1);
    Axis y = new Axis((double) input.height() / canvas.height(), 1);
    Mat image = source;
    for (int i = 0; x.divisor() > 1 || y.divisor() > 1; i++) {
      double fx = 1.0 / x.divisor();
      double fy = 1.0 / y.divisor();
      Size half = new Size((int) Math.rint(image.cols() * fx), (int) Math.rint(image.rows() * fy));
      Mat halved = halves[i % 2].rgb(half);
      opencv_imgproc.resize(image, halved, Mats.extent(0, 0), fx, fy, INTER_AREA);
      image = halved;
      x = x.reduced();
      y = y.reduced();
    }
    image = resize.sampling() == Sampling.BICUBIC ? smoothCubic(image, x, y) : smooth(image, x, y);
    // Factors and not a size, since halving an odd side leaves a fraction of a pixel.
    opencv_imgproc.resize(
        image, result, Mats.extent(0, 0), 1 / x.factor(), 1 / y.factor(), interpolation);
    return result;
  }

  private Mat smooth(Mat image, Axis x, Axis y) {
    if (x.taps() == 1 && y.taps() == 1) {
      return image;
    }
    Mat result = smoothed.rgb(Mats.size(image));
    GaussianBlur(
        image,
        result,
        Mats.extent(x.taps(), y.taps()),
        x.sigma(),
        y.sigma(),
        BORDER_REFLECT | BORDER_ISOLATED,
        ALGO_HINT_DEFAULT);
    return result;
  }

  private Mat smoothCubic(Mat image, Axis x, Axis y) {
    if (x.factor() <= 1 && y.factor() <= 1) {
      return image;
    }
    Mat result = smoothed.rgb(Mats.size(image));
    sepFilter2D(
        image,
        result,
        CV_8U,
        Mats.floats(1, x.cubic()),
        Mats.floats(1, y.cubic()),
        new Point(-1, -1),
        0,
        BORDER_REFLECT | BORDER_ISOLATED);
    return result;
  }

  private static int[] nearest(int from, int to) {
    int[] pixels = new int[to];
    Arrays.setAll(pixels, i -> (int) ((2L * i + 1) * from / (2L * to)));
    return pixels;
  }

  /**
   * One direction of a resize.
   *
   * @param factor by which it has yet to shrink
   * @param averaged how many of the source's pixels each pixel is the mean of
   */
  private record Axis(double factor, int averaged) {
    int divisor() {
      return factor >= MAX_FACTOR ? 2 : 1;
    }

    Axis reduced() {
      return new Axis(factor / divisor(), averaged * divisor());
    }

    /** The triangle's variance, less that of the halvings and of the bilinear sampling to come. */
    double variance() {
      double sampling = 1.0 / 6;
      if (factor == Math.rint(factor)) {
        // Every sample then falls midway between two pixels, or on one.
        sampling = factor % 2 == 0 ? 0.25 : 1.0 / 6;
      }
      return factor * factor / 6 - sampling - (1 - 1.0 / averaged / averaged) / 12;
    }

    int taps() {
      if (variance() < MIN_VARIANCE) {
        return 1;
      }
      return variance() <= 0.6 ? 3 : variance() <= 1.5 ? 5 : 7;
    }

    /** The sigma at which a Gaussian of so few taps has the wanted variance, by bisection. */
    double sigma() {
      double low = 0.1;
      double high = 4;
      for (int step = 0, radius = taps() / 2; step < 10; step++) {
        double sigma = (low + high) / 2;
        double sum = 1;
        double moment = 0;
        for (int i = 1; i <= radius; i++) {
          double weight = 2 * StrictMath.exp(-i * i / (2 * sigma * sigma));
          sum += weight;
          moment += weight * i * i;
        }
        if (moment < variance() * sum) {
          low = sigma;
        } else {
          high = sigma;
        }
      }
      return (low + high) / 2;
    }

    /** The cubic, widened by the factor. */
    float[] cubic() {
      double width = Math.max(1, factor);
      int radius = (int) Math.ceil(2 * width) - 1;
      float[] weights = new float[2 * radius + 1];
      float sum = 0;
      for (int i = 0; i < weights.length; i++) {
        weights[i] = (float) WideFilter.weight(Sampling.BICUBIC, (i - radius) / width);
        sum += weights[i];
      }
      for (int i = 0; i < weights.length; i++) {
        weights[i] /= sum;
      }
      return weights;
    }
  }
}
