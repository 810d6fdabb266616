package io.augstream.engine.opencv;

import static org.bytedeco.opencv.global.opencv_core.BORDER_CONSTANT;
import static org.bytedeco.opencv.global.opencv_core.BORDER_ISOLATED;
import static org.bytedeco.opencv.global.opencv_core.BORDER_REFLECT;
import static org.bytedeco.opencv.global.opencv_core.BORDER_REFLECT_101;
import static org.bytedeco.opencv.global.opencv_core.BORDER_REPLICATE;
import static org.bytedeco.opencv.global.opencv_core.CV_32FC1;
import static org.bytedeco.opencv.global.opencv_core.copyMakeBorder;
import static org.bytedeco.opencv.global.opencv_imgproc.INTER_CUBIC;
import static org.bytedeco.opencv.global.opencv_imgproc.INTER_LINEAR;
import static org.bytedeco.opencv.global.opencv_imgproc.INTER_NEAREST;

import io.augstream.codec.PooledMat;
import io.augstream.image.Rect;
import io.augstream.image.Rgb;
import io.augstream.image.Size;
import io.augstream.primitive.Border;
import io.augstream.primitive.Sampling;
import java.util.Arrays;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.opencv.opencv_core.Mat;
import org.bytedeco.opencv.opencv_core.Scalar;

/** Our values in OpenCV's types. */
final class Mats {
  private Mats() {}

  static Size size(Mat mat) {
    return new Size(mat.cols(), mat.rows());
  }

  static org.bytedeco.opencv.opencv_core.Size extent(int width, int height) {
    return new org.bytedeco.opencv.opencv_core.Size(width, height);
  }

  static org.bytedeco.opencv.opencv_core.Size extent(Size size) {
    return extent(size.width(), size.height());
  }

  static org.bytedeco.opencv.opencv_core.Rect rect(Rect area) {
    return new org.bytedeco.opencv.opencv_core.Rect(
        area.x(), area.y(), area.width(), area.height());
  }

  /** A view that shares the matrix's pixels. Filters need {@code BORDER_ISOLATED} to stay in it. */
  static Mat window(Mat mat, Rect area) {
    return new Mat(mat, rect(area));
  }

  static Scalar scalar(Rgb color) {
    return new Scalar(color.red(), color.green(), color.blue(), 0);
  }

  /** A matrix of this many rows, from its entries row by row. */
  static Mat floats(int rows, float[] entries) {
    Mat mat = new Mat(rows, entries.length / rows, CV_32FC1);
    new FloatPointer(mat.data()).put(entries);
    return mat;
  }

  static int border(Border border) {
    return switch (border.mode()) {
      case CONSTANT -> BORDER_CONSTANT;
      case EDGE -> BORDER_REPLICATE;
      case REFLECT -> BORDER_REFLECT_101;
      case SYMMETRIC -> BORDER_REFLECT;
    };
  }

  static int interpolation(Sampling sampling) {
    return switch (sampling) {
      case NEAREST -> INTER_NEAREST;
      case BILINEAR -> INTER_LINEAR;
      case BICUBIC -> INTER_CUBIC;
    };
  }

  /** A copy of this rectangle, with the border wherever it is off the source. */
  static Mat cut(Mat source, Rect area, Border border, PooledMat pool) {
    Mat result = pool.rgb(area.size());
    Size input = size(source);
    Rect inside = area.intersection(input.bounds());
    int top = inside.y() - area.y();
    int bottom = area.bottom() - inside.bottom();
    int left = inside.x() - area.x();
    int right = area.right() - inside.right();
    // A reflection must not run out of the part that is kept, unless that is all there is.
    boolean mirrorsInside =
        (inside.width() == input.width() || Math.max(left, right) < inside.width())
            && (inside.height() == input.height() || Math.max(top, bottom) < inside.height());
    if (!inside.isEmpty() && (border.mode() == Border.Mode.CONSTANT || mirrorsInside)) {
      int mode = border(border) | BORDER_ISOLATED;
      copyMakeBorder(
          window(source, inside), result, top, bottom, left, right, mode, scalar(border.fill()));
    } else {
      int[] columns = new int[area.width()];
      int[] rows = new int[area.height()];
      Arrays.setAll(columns, x -> border.mode().fold(area.x() + x, input.width()));
      Arrays.setAll(rows, y -> border.mode().fold(area.y() + y, input.height()));
      MatRows.gather(source, columns, rows, border.fill(), result);
    }
    return result;
  }
}
