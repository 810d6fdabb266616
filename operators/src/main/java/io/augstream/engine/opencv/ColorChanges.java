package io.augstream.engine.opencv;

import static org.bytedeco.opencv.global.opencv_core.CV_32F;
import static org.bytedeco.opencv.global.opencv_core.CV_32FC3;
import static org.bytedeco.opencv.global.opencv_core.CV_8U;
import static org.bytedeco.opencv.global.opencv_core.CV_8UC;
import static org.bytedeco.opencv.global.opencv_core.LUT;
import static org.bytedeco.opencv.global.opencv_core.add;
import static org.bytedeco.opencv.global.opencv_core.multiply;
import static org.bytedeco.opencv.global.opencv_core.transform;
import static org.bytedeco.opencv.global.opencv_imgproc.COLOR_HSV2RGB;
import static org.bytedeco.opencv.global.opencv_imgproc.COLOR_RGB2HSV;
import static org.bytedeco.opencv.global.opencv_imgproc.cvtColor;

import io.augstream.codec.PooledMat;
import io.augstream.image.Rect;
import io.augstream.image.Size;
import io.augstream.primitive.ColorMatrix;
import io.augstream.primitive.HsvShift;
import io.augstream.primitive.Noise;
import io.augstream.primitive.Pointwise;
import io.augstream.primitive.ToneCurve;
import java.util.Arrays;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.opencv.opencv_core.Mat;

/** Pointwise color changes, and noise. */
final class ColorChanges {
  /** So many pixels go through HSV at a time, which keeps their floats in the cache. */
  private static final int STRIP_PIXELS = 1 << 14;

  private final PooledMat table;
  private final PooledMat rgbStrip;
  private final PooledMat hsvStrip;
  private float[] hsv = new float[0];

  ColorChanges(MatPools pools) {
    table = pools.add();
    rgbStrip = pools.add();
    hsvStrip = pools.add();
  }

  /** Returns the result. */
  Mat apply(Mat source, Pointwise change, Mat result) {
    return change.match(
        matrix -> multiply(source, matrix, result),
        curve -> lookUp(source, curve, result),
        shift -> shift(source, shift, result));
  }

  private Mat multiply(Mat source, ColorMatrix matrix, Mat result) {
    float[] m = matrix.entries();
    if (!matrix.isDiagonal()) {
      transform(source, result, Mats.floats(3, m));
    } else if (m[0] == m[5] && m[0] == m[10] && m[3] == m[7] && m[3] == m[11]) {
      source.convertTo(result, CV_8U, m[0], m[3]);
    } else {
      ToneCurve curve =
          ToneCurve.perChannel((c, level) -> Math.round(m[5 * c] * level + m[4 * c + 3]));
      lookUp(source, curve, result);
    }
    return result;
  }

  private Mat lookUp(Mat source, ToneCurve curve, Mat result) {
    byte[] levels = curve.table();
    // One table for all channels is OpenCV's faster case.
    int channels = Arrays.equals(levels, 0, 512, levels, 256, 768) ? 1 : 3;
    byte[] interleaved = new byte[256 * channels];
    for (int i = 0; i < interleaved.length; i++) {
      interleaved[i] = levels[256 * (i % channels) + i / channels];
    }
    Mat entries = table.shaped(1, 256, CV_8UC(channels));
    table.bytes(0).put(interleaved, 0, interleaved.length);
    LUT(source, entries, result);
    return result;
  }

  /** In floats, since a hue held in one byte is off by up to four levels. */
  private Mat shift(Mat source, HsvShift shift, Mat result) {
    Size size = Mats.size(source);
    float degrees = 360 * (shift.turn() - (float) Math.floor(shift.turn()));
    Mat turn = new Mat(new double[] {degrees, 0, 0, 0});
    int strip = Math.max(1, STRIP_PIXELS / size.width());
    for (int top = 0; top < size.height(); top += strip) {
      int rows = Math.min(strip, size.height() - top);
      Mat rgbFloats = rgbStrip.shaped(rows, size.width(), CV_32FC3);
      Mat hsvFloats = hsvStrip.shaped(rows, size.width(), CV_32FC3);
      source.rowRange(top, top + rows).convertTo(rgbFloats, CV_32F);
      cvtColor(rgbFloats, hsvFloats, COLOR_RGB2HSV);
      if (shift.turnsOnly()) {
        add(hsvFloats, turn, hsvFloats);
      } else {
        shiftStrip(3 * rows * size.width(), degrees, shift);
      }
      cvtColor(hsvFloats, rgbFloats, COLOR_HSV2RGB);
      rgbFloats.convertTo(result.rowRange(top, top + rows), CV_8U);
    }
    return result;
  }

  /** Hue is in degrees, saturation runs to 1, and value to 255. */
  private void shiftStrip(int count, float degrees, HsvShift shift) {
    if (hsv.length < count) {
      hsv = new float[count];
    }
    FloatPointer floats = new FloatPointer(hsvStrip.bytes(0));
    floats.get(hsv, 0, count);
    for (int i = 0; i < count; i += 3) {
      hsv[i] += degrees;
      float saturation = hsv[i + 1] * shift.saturationGain() + shift.saturationOffset();
      hsv[i + 1] = hsv[i + 1] == 0 ? 0 : clip(saturation, 1);
      hsv[i + 2] = clip(hsv[i + 2] * shift.valueGain() + 255 * shift.valueOffset(), 255);
    }
    floats.put(hsv, 0, count);
  }

  /** Adds the noise in place. OpenCV's own generator would not give every engine the same. */
  static void addNoise(Mat canvas, Noise noise) {
    Rect area = noise.area().intersection(Mats.size(canvas).bounds());
    if (area.isEmpty()) {
      return;
    }
    MatRows rows = new MatRows(Mats.window(canvas, area));
    byte[] row = new byte[3 * area.width()];
    float meanAndHalf = noise.mean() + 0.5f;
    for (int y = 0; y < area.height(); y++) {
      rows.read(y, row);
      for (int channel = 0; channel < 3; channel++) {
        int counter = noise.rowCounter(area.y() + y, channel) + area.x();
        float deviation = noise.deviation(channel);
        for (int i = channel; i < row.length; i += 3) {
          int level = (int) ((row[i] & 0xFF) + meanAndHalf + deviation * Noise.unit(counter++));
          row[i] = (byte) Math.max(0, Math.min(255, level));
        }
      }
      rows.write(y, row);
    }
  }

  private static float clip(float value, float top) {
    return value < 0 ? 0 : value > top ? top : value;
  }
}
