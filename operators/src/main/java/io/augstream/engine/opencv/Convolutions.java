package io.augstream.engine.opencv;

import static org.bytedeco.opencv.global.opencv_core.ALGO_HINT_DEFAULT;
import static org.bytedeco.opencv.global.opencv_core.BORDER_ISOLATED;
import static org.bytedeco.opencv.global.opencv_core.BORDER_REFLECT_101;
import static org.bytedeco.opencv.global.opencv_core.CV_8U;
import static org.bytedeco.opencv.global.opencv_imgproc.GaussianBlur;
import static org.bytedeco.opencv.global.opencv_imgproc.blur;
import static org.bytedeco.opencv.global.opencv_imgproc.filter2D;
import static org.bytedeco.opencv.global.opencv_imgproc.sepFilter2D;

import io.augstream.image.Rect;
import io.augstream.primitive.Blur;
import io.augstream.primitive.Convolution;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.bytedeco.opencv.global.opencv_imgproc;
import org.bytedeco.opencv.opencv_core.Mat;
import org.bytedeco.opencv.opencv_core.Point;

/** Blurs and convolutions. */
final class Convolutions {
  private static final int BORDER = BORDER_REFLECT_101 | BORDER_ISOLATED;

  /** Weights that together come to less than this can't move a pixel by a tenth of a level. */
  private static final double NEGLIGIBLE = 0.1 / 255;

  /** Beyond this, weights in GaussianBlur's eight bits of fraction are too coarse. */
  private static final int MAX_FIXED_POINT_TAPS = 23;

  private Convolutions() {}

  /** OpenCV has faster calls for a box and a Gaussian than for any weights, so look for those. */
  static Mat blur(Mat source, Blur blur, Mat result) {
    float[] across = withoutTails(blur.horizontal());
    float[] down = withoutTails(blur.vertical());
    var taps = Mats.extent(across.length, down.length);
    double sigmaX = sigma(across);
    double sigmaY = sigma(down);
    if (isBox(across) && isBox(down)) {
      opencv_imgproc.blur(source, result, taps, center(), BORDER);
    } else if (sigmaX > 0 && sigmaY > 0) {
      GaussianBlur(source, result, taps, sigmaX, sigmaY, BORDER, ALGO_HINT_DEFAULT);
    } else {
      sepFilter2D(
          source, result, CV_8U, Mats.floats(1, across), Mats.floats(1, down), center(), 0, BORDER);
    }
    return result;
  }

  static Mat convolve(Mat source, Convolution convolution, Mat result) {
    Mat weights = Mats.floats(convolution.side(), convolution.weights());
    if (!convolution.keepsRim()) {
      filter2D(source, result, CV_8U, weights, center(), 0, BORDER);
      return result;
    }
    source.copyTo(result);
    int rim = convolution.side() / 2;
    Rect inner = Mats.size(source).bounds().grown(-rim, -rim);
    if (!inner.isEmpty()) {
      // Not isolated: the window's filter reads the rim around it, and no further.
      filter2D(Mats.window(source, inner), Mats.window(result, inner), CV_8U, weights);
    }
    return result;
  }

  private static Point center() {
    return new Point(-1, -1);
  }

  private static float[] withoutTails(float[] weights) {
    int cut = 0;
    for (double lost = 0; cut < weights.length / 2; cut++) {
      lost += weights[cut] + weights[weights.length - 1 - cut];
      if (lost > NEGLIGIBLE) {
        break;
      }
    }
    return Arrays.copyOfRange(weights, cut, weights.length - cut);
  }

  private static boolean isBox(float[] weights) {
    return IntStream.range(1, weights.length).allMatch(i -> weights[i] == weights[0]);
  }

  /** The sigma of the Gaussian that gives these weights; 0 if GaussianBlur can't stand for them. */
  private static double sigma(float[] weights) {
    int middle = weights.length / 2;
    if (middle == 0) {
      return 1;
    }
    double ratio = weights[middle + 1] / weights[middle];
    if (!(ratio > 0 && ratio < 1) || weights.length > MAX_FIXED_POINT_TAPS) {
      return 0;
    }
    for (int i = -middle; i <= middle; i++) {
      if (Math.abs(weights[middle] * Math.pow(ratio, i * i) - weights[middle + i]) > 1e-4) {
        return 0;
      }
    }
    return Math.sqrt(-0.5 / StrictMath.log(ratio));
  }
}
