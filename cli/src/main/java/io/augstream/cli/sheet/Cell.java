package io.augstream.cli.sheet;

import static org.bytedeco.opencv.global.opencv_imgproc.FILLED;
import static org.bytedeco.opencv.global.opencv_imgproc.FONT_HERSHEY_SIMPLEX;
import static org.bytedeco.opencv.global.opencv_imgproc.INTER_AREA;
import static org.bytedeco.opencv.global.opencv_imgproc.LINE_AA;
import static org.bytedeco.opencv.global.opencv_imgproc.circle;
import static org.bytedeco.opencv.global.opencv_imgproc.getTextSize;
import static org.bytedeco.opencv.global.opencv_imgproc.putText;
import static org.bytedeco.opencv.global.opencv_imgproc.rectangle;
import static org.bytedeco.opencv.global.opencv_imgproc.resize;

import io.augstream.codec.PooledMat;
import io.augstream.image.Rgb;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.sample.Tensor;
import java.awt.Color;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.opencv.opencv_core.Mat;
import org.bytedeco.opencv.opencv_core.Point;
import org.bytedeco.opencv.opencv_core.Rect;
import org.bytedeco.opencv.opencv_core.Scalar;

/** Draws one view for a sheet: masks as tints, then boxes, joints and a caption at its scale. */
final class Cell {
  static final byte BACKGROUND = 32;

  private static final int SIDE = 288;
  private static final int CAPTION_HEIGHT = 16;
  static final Size SIZE = new Size(SIDE, SIDE + CAPTION_HEIGHT);

  private static final double FONT_SCALE = 0.36;
  private static final int IGNORED_CLASS = 255;
  private static final Rgb WHITE = Rgb.grey(255);

  private final Mat canvas;
  private final double scale;
  private final Rect area;

  private Cell(Mat canvas, Size picture) {
    this.canvas = canvas;
    scale = (double) SIDE / picture.longSide();
    int width = Math.max(1, (int) Math.round(scale * picture.width()));
    int height = Math.max(1, (int) Math.round(scale * picture.height()));
    area = new Rect((SIDE - width) / 2, (SIDE - height) / 2, width, height);
  }

  /** Paints over the picture's own pixels. */
  static RgbImage draw(RgbImage picture, ViewTargets targets, String caption) {
    tintMasks(picture, targets);
    RgbImage drawn = RgbImage.black(SIZE);
    Arrays.fill(drawn.pixels(), BACKGROUND);
    try (PooledMat source = new PooledMat();
        PooledMat canvas = new PooledMat()) {
      Mat whole = source.rgb(picture.size(), picture.pixels());
      try (PointerScope unused = new PointerScope()) {
        Cell cell = new Cell(canvas.rgb(SIZE, drawn.pixels()), picture.size());
        resize(whole, new Mat(cell.canvas, cell.area), cell.area.size(), 0, 0, INTER_AREA);
        cell.drawBoxes(targets);
        cell.drawJoints(targets);
        cell.drawCaption(targets.labelText(), caption);
        canvas.bytes(0).get(drawn.pixels());
      }
    }
    return drawn;
  }

  /** Class 0 is left clear, as the usual background, and 255 is white. */
  private static void tintMasks(RgbImage picture, ViewTargets targets) {
    int pixels = picture.pixels().length / 3;
    Tensor mask = targets.get("mask");
    Map<Integer, Rgb> colors = new HashMap<>(Map.of(IGNORED_CLASS, WHITE));
    for (int pixel = 0; mask != null && pixel < pixels; pixel++) {
      int id = (int) mask.get(pixel);
      if (id != 0) {
        tint(picture, pixel, colors.computeIfAbsent(id, Cell::color));
      }
    }
    Tensor instances = targets.get("instance_masks");
    for (int object = 0; instances != null && object < instances.shape().get(0); object++) {
      Rgb color = color(object);
      for (int pixel = 0; pixel < pixels; pixel++) {
        if (instances.buffer().get(object * pixels + pixel) != 0) {
          tint(picture, pixel, color);
        }
      }
    }
  }

  private static void tint(RgbImage picture, int pixel, Rgb color) {
    byte[] levels = picture.pixels();
    for (int channel = 0; channel < 3; channel++) {
      int level = (color.packed() >> (8 * channel)) & 0xFF;
      levels[3 * pixel + channel] = (byte) (((levels[3 * pixel + channel] & 0xFF) + level) / 2);
    }
  }

  private void drawBoxes(ViewTargets targets) {
    Tensor boxes = targets.get("boxes");
    Tensor labels = targets.get("box_labels");
    for (int i = 0; boxes != null && i < boxes.shape().get(0); i++) {
      Scalar color = scalar(color(i));
      Point corner = point(boxes.get(4 * i), boxes.get(4 * i + 1));
      rectangle(canvas, corner, point(boxes.get(4 * i + 2), boxes.get(4 * i + 3)), color);
      if (labels != null) {
        write(Long.toString((long) labels.get(i)), corner.x() + 2, corner.y() + 10, color);
      }
    }
  }

  /** Odd joints are green and even ones red, which for COCO's person is left and right. */
  private void drawJoints(ViewTargets targets) {
    Tensor joints = targets.get("keypoints");
    for (int i = 0; joints != null && i < joints.elements() / 3; i++) {
      if (joints.get(3 * i + 2) > 0) {
        boolean odd = i % joints.shape().get(1) % 2 == 1;
        Point center = point(joints.get(3 * i) + 0.5, joints.get(3 * i + 1) + 0.5);
        circle(canvas, center, 3, scalar(WHITE), FILLED, LINE_AA, 0);
        Rgb color = odd ? new Rgb(0, 200, 0) : new Rgb(255, 0, 0);
        circle(canvas, center, 2, scalar(color), FILLED, LINE_AA, 0);
      }
    }
  }

  /** A caption that is too long loses its start, since ids differ most at their ends. */
  private void drawCaption(String label, String caption) {
    String rest = caption.substring(Math.max(0, caption.length() - SIDE)).replaceAll("[^ -~]", "?");
    String text = label + rest;
    while (!rest.isEmpty()
        && getTextSize(text, FONT_HERSHEY_SIMPLEX, FONT_SCALE, 1, new int[1]).width() > SIDE) {
      rest = rest.substring(1);
      text = label + "..." + rest;
    }
    write(text, 0, SIDE + CAPTION_HEIGHT - 4, scalar(Rgb.grey(220)));
  }

  private void write(String text, int x, int baseline, Scalar color) {
    Point start = new Point(x, baseline);
    putText(canvas, text, start, FONT_HERSHEY_SIMPLEX, FONT_SCALE, color, 1, LINE_AA, false);
  }

  /** The cell's pixel that holds this point of the picture. */
  private Point point(double x, double y) {
    return new Point(
        area.x() + Math.min(area.width() - 1, (int) (x * scale)),
        area.y() + Math.min(area.height() - 1, (int) (y * scale)));
  }

  private static Scalar scalar(Rgb color) {
    return new Scalar(color.red(), color.green(), color.blue(), 0);
  }

  /** A color for a numbered thing. Neighboring numbers are far apart, by the golden angle. */
  static Rgb color(long number) {
    int packed = Color.HSBtoRGB((float) (number * 0.381966 % 1), 0.85f, 1);
    return new Rgb(packed >> 16 & 0xFF, packed >> 8 & 0xFF, packed & 0xFF);
  }
}
