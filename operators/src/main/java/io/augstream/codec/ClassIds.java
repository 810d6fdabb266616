package io.augstream.codec;

import static org.bytedeco.opencv.global.opencv_core.CMP_EQ;
import static org.bytedeco.opencv.global.opencv_core.CV_32S;
import static org.bytedeco.opencv.global.opencv_core.CV_64F;
import static org.bytedeco.opencv.global.opencv_core.CV_8U;
import static org.bytedeco.opencv.global.opencv_core.compare;
import static org.bytedeco.opencv.global.opencv_core.countNonZero;

import io.augstream.image.Bytes;
import io.augstream.image.Orientation;
import io.augstream.image.Size;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Fault;
import io.augstream.sample.Limits;
import org.bytedeco.opencv.opencv_core.Mat;

/**
 * The numbers in a mask file of any lossless format, row by row. A file with an orientation tag of
 * its own is turned upright by it, as a viewer shows it.
 *
 * @param wide whether each id takes four bytes, little-endian, since the file's are not bytes
 */
public record ClassIds(Size size, boolean wide, byte[] ids) {
  /**
   * The size of a mask, from its header.
   *
   * @throws BadSampleException if it is no image, a JPEG, or over the limit
   */
  public static Size sizeOf(Bytes file, Limits limits) {
    return MaskSamples.header(file, limits).upright();
  }

  /**
   * Whether the file's own orientation tag turns or mirrors it. Its ids then lie on the upright
   * picture, and the picture's orientation must not be applied to them as well.
   */
  public static boolean isTurnedUpright(Bytes file, Limits limits) {
    return MaskSamples.header(file, limits).orientation() != Orientation.UPRIGHT;
  }

  /**
   * A palette's indices or gray levels, never scaled. Gray that was saved as RGB counts as gray,
   * and transparency is ignored.
   *
   * @throws BadSampleException if the file is lossy, damaged, or holds colors or fractions
   */
  public static ClassIds decode(Bytes file, Limits limits) {
    return MaskSamples.read(file, limits, ClassIds::of);
  }

  private static ClassIds of(ImageHeader header, MaskSamples samples) {
    Mat numbers = gray(samples.values());
    boolean wide = numbers.depth() != CV_8U;
    try (PooledMat pool = new PooledMat()) {
      Mat upright = MatTurns.turn(wide ? integers(numbers) : numbers, header.orientation(), pool);
      byte[] ids = new byte[Math.toIntExact(header.stored().pixels() * (wide ? 4 : 1))];
      upright.data().get(ids);
      return new ClassIds(header.upright(), wide, ids);
    }
  }

  private static Mat gray(Mat samples) {
    if (samples.channels() == 1) {
      return samples;
    }
    Mat first = Channels.pick(samples, 0);
    if (!equal(first, Channels.pick(samples, 1)) || !equal(first, Channels.pick(samples, 2))) {
      throw new BadSampleException(
          Fault.BAD_TARGETS,
          "it holds colours, not class ids; give the class of each colour with --label-map FILE,"
              + " or save it as a palette or grey PNG");
    }
    return first;
  }

  private static Mat integers(Mat numbers) {
    Mat whole = new Mat();
    numbers.convertTo(whole, CV_32S);
    if (numbers.depth() > CV_32S) {
      Mat given = new Mat();
      Mat rounded = new Mat();
      numbers.convertTo(given, CV_64F);
      whole.convertTo(rounded, CV_64F);
      if (!equal(given, rounded)) {
        throw new BadSampleException(
            Fault.BAD_TARGETS,
            "it holds fractions, NaN or numbers beyond 32 bits, which are no class ids");
      }
    }
    return whole;
  }

  private static boolean equal(Mat first, Mat second) {
    Mat same = new Mat();
    compare(first, second, same, CMP_EQ);
    return countNonZero(same) == first.total();
  }
}
