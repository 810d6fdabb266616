package io.augstream.codec;

import static org.bytedeco.opencv.global.opencv_core.CV_32S;
import static org.bytedeco.opencv.global.opencv_core.CV_8U;
import static org.bytedeco.opencv.global.opencv_core.absdiff;
import static org.bytedeco.opencv.global.opencv_core.countNonZero;
import static org.bytedeco.opencv.global.opencv_core.extractChannel;

import io.augstream.image.Bytes;
import io.augstream.image.Size;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Fault;
import io.augstream.sample.Limits;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.opencv.opencv_core.Mat;

/**
 * The numbers in a mask file, row by row.
 *
 * @param wide whether the file has 16 bits: each id then takes four bytes, little-endian, not one
 */
public record ClassIds(Size size, boolean wide, byte[] ids) {
  /**
   * The size of a mask, from its header.
   *
   * @throws BadSampleException unless it is a whole PNG within the limit
   */
  public static Size sizeOf(Bytes png, Limits limits) {
    ImageFormat format = ImageHeaders.formatOf(png);
    if (format != ImageFormat.PNG) {
      throw new BadSampleException(
          Fault.BAD_TARGETS,
          "the mask must be a PNG of class ids, but is " + (format == null ? "no image" : format));
    }
    try {
      return ImageHeaders.read(png, limits).stored();
    } catch (BadSampleException cause) {
      throw inMask(cause);
    }
  }

  /**
   * A palette PNG's indices or a grey PNG's levels. Grey that was saved as RGB counts as grey, and
   * transparency is ignored.
   */
  public static ClassIds decode(Bytes png, Limits limits) {
    Size size = sizeOf(png, limits);
    PngFile file = new PngFile(png);
    boolean wide = file.bitDepth() == 16;
    OpenCv.load();
    try (OpenCvReader reader = new OpenCvReader();
        PointerScope unused = new PointerScope()) {
      Mat numbers = grey(file.decodeNumbers(reader, size));
      if (wide || file.levelStep() > 1) {
        numbers.convertTo(numbers, wide ? CV_32S : CV_8U, 1.0 / file.levelStep(), 0);
      }
      byte[] ids = new byte[Math.toIntExact(size.pixels() * (wide ? 4 : 1))];
      numbers.data().get(ids);
      return new ClassIds(size, wide, ids);
    } catch (BadSampleException cause) {
      throw inMask(cause);
    }
  }

  private static Mat grey(Mat samples) {
    if (samples.channels() == 1) {
      return samples;
    }
    Mat first = new Mat();
    Mat other = new Mat();
    extractChannel(samples, first, 0);
    for (int channel = 1; channel < 3; channel++) {
      extractChannel(samples, other, channel);
      absdiff(first, other, other);
      if (countNonZero(other) > 0) {
        throw new BadSampleException(
            Fault.BAD_TARGETS, "it holds colours, not class ids; save it as a palette or grey PNG");
      }
    }
    return first;
  }

  private static BadSampleException inMask(BadSampleException cause) {
    return new BadSampleException(
        cause.fault() == Fault.TOO_LARGE ? Fault.TOO_LARGE : Fault.BAD_TARGETS,
        "in the mask: " + cause.reason());
  }
}
