package io.augstream.codec;

import static org.bytedeco.opencv.global.opencv_imgcodecs.IMWRITE_JPEG_QUALITY;
import static org.bytedeco.opencv.global.opencv_imgcodecs.IMWRITE_PNG_COMPRESSION;
import static org.bytedeco.opencv.global.opencv_imgcodecs.imencode;
import static org.bytedeco.opencv.global.opencv_imgproc.COLOR_RGB2BGR;
import static org.bytedeco.opencv.global.opencv_imgproc.cvtColor;

import io.augstream.image.Bytes;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Fault;
import io.augstream.sample.Limits;
import java.nio.ByteBuffer;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.IntPointer;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.opencv.opencv_core.Mat;

/** Whole files to pictures and back, for callers off the hot path. Safe on any thread. */
public final class ImageFiles {
  private ImageFiles() {}

  /**
   * The upright picture that a viewer shows.
   *
   * @throws BadSampleException if the file is unreadable, cut short or over the limit
   */
  public static RgbImage decode(Bytes file, Limits limits) {
    ImageHeader header = ImageHeaders.read(file, limits);
    OpenCv.load();
    try (WholeDecoder decoder = new WholeDecoder();
        PooledMat turned = new PooledMat();
        PointerScope unused = new PointerScope()) {
      ByteBuffer stored = decoder.decode(file, header);
      Mat upright =
          MatTurns.turn(PooledMat.wrap(stored, header.stored()), header.orientation(), turned);
      RgbImage image = RgbImage.black(header.upright());
      upright.data().get(image.pixels());
      return image;
    }
  }

  public static byte[] png(RgbImage image) {
    return encode(image, ".png", IMWRITE_PNG_COMPRESSION, 3);
  }

  /** A baseline JPEG with 4:2:0 chroma, of a quality from 1 to 100. */
  public static byte[] jpeg(RgbImage image, int quality) {
    return encode(image, ".jpg", IMWRITE_JPEG_QUALITY, quality);
  }

  /** Encodes with OpenCV's pairs of setting and value. */
  static byte[] encode(RgbImage image, String extension, int... settings) {
    try (PooledMat pool = new PooledMat()) {
      Mat bgr = pool.rgb(image.size(), image.pixels());
      cvtColor(bgr, bgr, COLOR_RGB2BGR);
      return encode(bgr, extension, settings);
    }
  }

  static byte[] encode(Mat samples, String extension, int... settings) {
    try (PointerScope unused = new PointerScope()) {
      BytePointer encoded = new BytePointer();
      if (!imencode(new BytePointer(extension), samples, encoded, new IntPointer(settings))) {
        Size size = new Size(samples.cols(), samples.rows());
        throw new BadSampleException(
            Fault.TOO_LARGE, "a " + extension + " file can't hold " + size + " pixels");
      }
      byte[] file = new byte[Math.toIntExact(encoded.limit())];
      encoded.get(file);
      return file;
    }
  }
}
