package io.augstream.codec;

import static org.bytedeco.opencv.global.opencv_core.CV_16U;
import static org.bytedeco.opencv.global.opencv_core.CV_16UC1;
import static org.bytedeco.opencv.global.opencv_core.CV_8U;
import static org.bytedeco.opencv.global.opencv_imgcodecs.IMWRITE_PNG_COMPRESSION;

import io.augstream.image.Bytes;
import io.augstream.image.Orientation;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Fault;
import io.augstream.sample.Limits;
import java.util.Map;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.ShortPointer;
import org.bytedeco.opencv.opencv_core.Mat;

/** Turns masks that are painted in colors into masks of class ids. Safe on any thread. */
public final class ColorMasks {
  /** Pascal VOC outlines its objects in this color, which stands for the id that is ignored. */
  private static final int VOC_BORDER = 0xE0E0C0;

  private static final int IGNORED = 255;
  private static final int MAX_ID = 0xFFFF;

  private ColorMasks() {}

  /**
   * A PNG of the class id of each pixel's color, with the file's orientation tag. It has 16 bits if
   * the map has an id above 255. Transparency is ignored. A gray file of one channel holds ids
   * already, and is returned as it is.
   *
   * @param idOfColor from 0xRRGGBB to an id from 0 to 65,535
   * @throws BadSampleException if the file is lossy or damaged, or has a color that the map lacks
   */
  public static Bytes toClassIds(Bytes file, Map<Integer, Integer> idOfColor, Limits limits) {
    if (idOfColor.values().stream().anyMatch(id -> id < 0 || id > MAX_ID)) {
      throw new IllegalArgumentException("a color's class id must be from 0 to " + MAX_ID);
    }
    return MaskSamples.read(
        file,
        limits,
        (header, samples) ->
            samples.values().channels() == 1 && samples.palette() == null
                ? file
                : png(ids(samples, idOfColor), header.orientation()));
  }

  private static Mat ids(MaskSamples samples, Map<Integer, Integer> idOfColor) {
    int[] palette = samples.palette();
    Mat values = bytes(samples);
    int channels = values.channels();
    Mat ids = new Mat(values.rows(), values.cols(), CV_16UC1);
    BytePointer source = values.data();
    ShortPointer target = new ShortPointer(ids.data());
    byte[] in = new byte[channels * values.cols()];
    short[] out = new short[values.cols()];
    int lastColor = -1;
    int id = 0;
    for (int y = 0, height = values.rows(); y < height; y++) {
      source.position((long) y * in.length).get(in);
      for (int x = 0, at = 0; x < out.length; x++, at += channels) {
        int first = in[at] & 0xFF;
        if (palette != null && first >= palette.length) {
          throw bad("the pixel at x " + x + ", y " + y + " has an index that its palette lacks");
        }
        int color =
            palette != null
                ? palette[first]
                : (in[at + 2] & 0xFF) << 16 | (in[at + 1] & 0xFF) << 8 | first;
        if (color != lastColor) {
          id = idOf(color, idOfColor, x, y);
          lastColor = color;
        }
        out[x] = (short) id;
      }
      target.position((long) y * out.length).put(out, 0, out.length);
    }
    if (idOfColor.values().stream().allMatch(each -> each <= 0xFF)) {
      ids.convertTo(ids, CV_8U);
    }
    return ids;
  }

  private static Mat bytes(MaskSamples samples) {
    Mat values = samples.values();
    if (values.depth() == CV_16U && samples.palette() == null) {
      values.convertTo(values, CV_8U, 255.0 / 0xFFFF, 0);
    }
    if (values.depth() != CV_8U) {
      throw bad("its colours are not of 8 or 16 bits; save it as an RGB PNG");
    }
    return values;
  }

  private static int idOf(int color, Map<Integer, Integer> idOfColor, int x, int y) {
    Integer id = idOfColor.get(color);
    if (id == null && color != VOC_BORDER) {
      throw bad(
          "the pixel at x %s, y %s has the colour %s,%s,%s, which the label map lacks"
              .formatted(x, y, color >> 16, color >> 8 & 0xFF, color & 0xFF));
    }
    return id == null ? IGNORED : id;
  }

  private static Bytes png(Mat ids, Orientation orientation) {
    byte[] png = ImageFiles.encode(ids, ".png", IMWRITE_PNG_COMPRESSION, 3);
    return Bytes.of(
        orientation == Orientation.UPRIGHT ? png : PngFile.withOrientation(png, orientation));
  }

  private static BadSampleException bad(String reason) {
    return new BadSampleException(Fault.BAD_TARGETS, reason);
  }
}
