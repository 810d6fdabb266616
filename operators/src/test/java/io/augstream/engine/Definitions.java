package io.augstream.engine;

import io.augstream.image.Matrix;
import io.augstream.image.Rect;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.primitive.Border;
import io.augstream.primitive.Displace;
import io.augstream.primitive.Geometry;
import io.augstream.primitive.HsvShift;
import io.augstream.primitive.Resize;
import io.augstream.primitive.Sampling;
import io.augstream.primitive.Warp;
import java.util.function.DoubleBinaryOperator;

/** The primitives as their documentation defines them, slowly and in doubles. */
public final class Definitions {
  private Definitions() {}

  /** One level of a picture. */
  public interface Levels {
    double at(int x, int y, int channel);
  }

  public static RgbImage picture(Size size, Levels levels) {
    RgbImage image = RgbImage.black(size);
    for (int i = 0; i < image.pixels().length; i++) {
      double level = levels.at(i / 3 % size.width(), i / 3 / size.width(), i % 3);
      image.pixels()[i] = (byte) Math.max(0, Math.min(255, Math.round(level)));
    }
    return image;
  }

  public static RgbImage moved(RgbImage in, Geometry geometry) {
    Size size = geometry.size(in.size());
    double sx = (double) in.size().width() / size.width();
    double sy = (double) in.size().height() / size.height();
    Sampling sampling = geometry.sampling();
    if (geometry instanceof Warp warp) {
      Matrix back = warp.matrix().inverse();
      return sampled(in, size, back::mapX, back::mapY, sampling, warp.border());
    }
    if (geometry instanceof Displace field) {
      return sampled(
          in,
          size,
          (x, y) -> x + shift(field, field.dx(), x / size.width(), y / size.height()),
          (x, y) -> y + shift(field, field.dy(), x / size.width(), y / size.height()),
          sampling,
          field.border());
    }
    if (sampling == Sampling.NEAREST || !((Resize) geometry).antialias()) {
      Border edge = Border.of(Border.Mode.EDGE);
      return sampled(in, size, (x, y) -> x * sx + 1e-9, (x, y) -> y * sy + 1e-9, sampling, edge);
    }
    return picture(size, (x, y, c) -> antialiased(in, x + 0.5, y + 0.5, c, sx, sy, sampling));
  }

  /** Weights are row by row, centered on the pixel. */
  static RgbImage filtered(RgbImage in, int width, int height, float[] weights) {
    Border reflect = Border.of(Border.Mode.REFLECT);
    return picture(
        in.size(),
        (x, y, c) -> {
          double sum = 0;
          for (int i = 0; i < weights.length; i++) {
            int column = x + i % width - width / 2;
            sum += weights[i] * extended(in, column, y + i / width - height / 2, c, reflect);
          }
          return sum;
        });
  }

  static RgbImage shifted(RgbImage in, HsvShift shift) {
    return picture(
        in.size(),
        (x, y, c) -> {
          float[] hsv =
              java.awt.Color.RGBtoHSB(in.at(x, y, 0), in.at(x, y, 1), in.at(x, y, 2), null);
          float s =
              hsv[1] == 0 ? 0 : unit(hsv[1] * shift.saturationGain() + shift.saturationOffset());
          float v = unit(hsv[2] * shift.valueGain() + shift.valueOffset());
          return java.awt.Color.HSBtoRGB(hsv[0] + shift.turn(), s, v) >> (16 - 8 * c) & 0xFF;
        });
  }

  private static float unit(float value) {
    return Math.max(0, Math.min(1, value));
  }

  private static RgbImage sampled(
      RgbImage in,
      Size size,
      DoubleBinaryOperator sourceX,
      DoubleBinaryOperator sourceY,
      Sampling sampling,
      Border border) {
    return picture(
        size,
        (x, y, c) -> {
          double u = sourceX.applyAsDouble(x + 0.5, y + 0.5);
          double v = sourceY.applyAsDouble(x + 0.5, y + 0.5);
          int left = (int) Math.floor(u);
          int top = (int) Math.floor(v);
          if (sampling == Sampling.NEAREST) {
            return extended(in, left, top, c, border);
          }
          double sum = 0;
          for (int j = top - 2; j <= top + 2; j++) {
            for (int i = left - 2; i <= left + 2; i++) {
              sum +=
                  weight(i + 0.5 - u, sampling, -0.75)
                      * weight(j + 0.5 - v, sampling, -0.75)
                      * extended(in, i, j, c, border);
            }
          }
          return sum;
        });
  }

  private static double antialiased(
      RgbImage in, double x, double y, int channel, double sx, double sy, Sampling sampling) {
    double wx = Math.max(1, sx);
    double wy = Math.max(1, sy);
    Rect reach =
        new Rect((int) (x * sx), (int) (y * sy), 1, 1)
            .grown((int) (2 * wx) + 1, (int) (2 * wy) + 1)
            .intersection(in.size().bounds());
    double sum = 0;
    double total = 0;
    for (int j = reach.y(); j < reach.bottom(); j++) {
      for (int i = reach.x(); i < reach.right(); i++) {
        double weight =
            weight((i + 0.5 - x * sx) / wx, sampling, -0.5)
                * weight((j + 0.5 - y * sy) / wy, sampling, -0.5);
        sum += weight * in.at(i, j, channel);
        total += weight;
      }
    }
    return sum / total;
  }

  private static double weight(double distance, Sampling sampling, double a) {
    double t = Math.abs(distance);
    if (sampling == Sampling.BILINEAR) {
      return Math.max(0, 1 - t);
    }
    return t < 1
        ? ((a + 2) * t - (a + 3)) * t * t + 1
        : t < 2 ? a * (((t - 5) * t + 8) * t - 4) : 0;
  }

  private static int extended(RgbImage in, int x, int y, int channel, Border border) {
    int column = border.mode().fold(x, in.size().width());
    int row = border.mode().fold(y, in.size().height());
    return column < 0 || row < 0
        ? border.fill().packed() >> (8 * channel) & 0xFF
        : in.at(column, row, channel);
  }

  /** Each node weighs in as a tent; x and y run from 0 to 1. */
  private static double shift(Displace field, float[] nodes, double x, double y) {
    double sum = 0;
    for (int i = 0; i < nodes.length; i++) {
      int row = i / field.columns();
      sum +=
          nodes[i]
              * weight(x * (field.columns() - 1) - i % field.columns(), Sampling.BILINEAR, 0)
              * weight(y * (field.rows() - 1) - row, Sampling.BILINEAR, 0);
    }
    return sum;
  }
}
