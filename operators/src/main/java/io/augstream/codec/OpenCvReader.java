package io.augstream.codec;

import static org.bytedeco.opencv.global.opencv_core.CV_8U;
import static org.bytedeco.opencv.global.opencv_core.CV_8UC;
import static org.bytedeco.opencv.global.opencv_core.CV_8UC1;
import static org.bytedeco.opencv.global.opencv_core.inRange;
import static org.bytedeco.opencv.global.opencv_core.read;
import static org.bytedeco.opencv.global.opencv_imgcodecs.IMREAD_COLOR_RGB;
import static org.bytedeco.opencv.global.opencv_imgcodecs.IMREAD_IGNORE_ORIENTATION;
import static org.bytedeco.opencv.global.opencv_imgcodecs.IMREAD_UNCHANGED;
import static org.bytedeco.opencv.global.opencv_imgcodecs.imdecode;
import static org.bytedeco.opencv.global.opencv_imgproc.COLOR_BGR2RGB;
import static org.bytedeco.opencv.global.opencv_imgproc.COLOR_GRAY2RGB;
import static org.bytedeco.opencv.global.opencv_imgproc.cvtColor;

import io.augstream.image.Bytes;
import io.augstream.image.Size;
import io.augstream.sample.BadSampleException;
import io.augstream.sample.Fault;
import java.util.zip.CRC32;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.opencv.opencv_core.Mat;
import org.jspecify.annotations.Nullable;

/**
 * OpenCV's decoder, on pooled memory. A file is handed over as parts to be joined, so that a format
 * can leave some bytes out or put others in. Call it within a {@code PointerScope}.
 */
final class OpenCvReader implements AutoCloseable {
  private final PooledMat encoded = new PooledMat();
  private final PooledMat picture = new PooledMat();
  private final PooledMat eightBit = new PooledMat();

  /** Its type is known only once it is decoded, so OpenCV allocates it, and reuses what fits. */
  private @Nullable Mat samples;

  private String warning = "";

  /** Decodes a file with no transparency and at most 8 bits a sample. */
  Mat opaque(FieldReader fields, Size stored, Bytes... parts) {
    if (fields.format() == ImageFormat.BMP || fields.format() == ImageFormat.TIFF) {
      // These may leave pixels unwritten.
      picture.rgb(stored);
      Pointer.memset(picture.bytes(0), 0, 3 * stored.pixels());
    }
    Mat decoded = picture.rgb(stored);
    if (read(parts, IMREAD_COLOR_RGB | IMREAD_IGNORE_ORIENTATION, decoded, stored)
        && decoded.data().address() == picture.bytes(0).address()) {
      return decoded;
    }
    picture.close(); // OpenCV may have pointed the matrix elsewhere
    throw undecodable(fields);
  }

  /** Room for the picture, for a format that is decoded without OpenCV. It holds old bytes. */
  Mat picture(Size stored) {
    return picture.rgb(stored);
  }

  /** The file's own channels, blue first, at its own depth. */
  Mat unchanged(FieldReader fields, Size stored, Bytes... parts) {
    if (samples == null) {
      samples = new Mat().retainReference();
    } else if (!samples.empty()) {
      Pointer.memset(samples.data(), 0, samples.total() * samples.elemSize());
    }
    if (!read(parts, IMREAD_UNCHANGED, samples, stored)) {
      throw undecodable(fields);
    }
    return samples;
  }

  /** Turns one level of a gray picture white. */
  void whiten(Mat gray, int level) {
    if (gray.channels() == 1) {
      Mat matches = eightBit.shaped(gray.rows(), gray.cols(), CV_8UC1);
      // Not compare, which can't tell a picture of one pixel from the scalar.
      Mat only = new Mat(new double[] {level});
      inRange(gray, only, only, matches);
      gray.setTo(new Mat(new double[] {0xFFFF}), matches);
    }
  }

  /** Scales samples of 8 or 16 bits, blue first, to 8 bits, and lays them over white. */
  Mat flatten(FieldReader fields, Mat deep, boolean premultiplied) {
    Size size = new Size(deep.cols(), deep.rows());
    Mat flat = deep;
    if (deep.depth() != CV_8U) {
      flat = eightBit.shaped(size.height(), size.width(), CV_8UC(deep.channels()));
      deep.convertTo(flat, CV_8U, 255.0 / 0xFFFF, 0);
    }
    Mat rgb = picture.rgb(size);
    switch (flat.channels()) {
      case 1 -> cvtColor(flat, rgb, COLOR_GRAY2RGB);
      case 3 -> cvtColor(flat, rgb, COLOR_BGR2RGB);
      case 4 -> overWhite(flat.data(), size, premultiplied);
      default -> throw undecodable(fields);
    }
    return rgb;
  }

  private void overWhite(BytePointer bgra, Size size, boolean premultiplied) {
    byte[] in = new byte[4 * size.width()];
    byte[] out = new byte[3 * size.width()];
    for (long y = 0; y < size.height(); y++) {
      bgra.position(y * in.length).get(in);
      for (int x = 0; x < size.width(); x++) {
        int alpha = in[4 * x + 3] & 0xFF;
        int gain = premultiplied ? 255 : alpha;
        for (int channel = 0; channel < 3; channel++) {
          int covered = ((in[4 * x + 2 - channel] & 0xFF) * gain + 127) / 255;
          out[3 * x + channel] = (byte) Math.min(255, covered + 255 - alpha);
        }
      }
      picture.bytes(y * out.length).put(out, 0, out.length);
    }
  }

  long checksum(Mat rgb) {
    CRC32 checksum = new CRC32();
    byte[] row = new byte[3 * rgb.cols()];
    BytePointer pixels = rgb.data();
    for (long y = 0, rows = rgb.rows(); y < rows; y++) {
      pixels.position(y * row.length).get(row);
      checksum.update(row);
    }
    return checksum.getValue();
  }

  private boolean read(Bytes[] parts, int flags, Mat into, Size expected) {
    int length = 0;
    for (Bytes part : parts) {
      length += part.length();
    }
    Mat joined = encoded.shaped(1, length, CV_8UC1);
    long at = 0;
    for (Bytes part : parts) {
      encoded.bytes(at).put(part.array(), part.offset(), part.length());
      at += part.length();
    }
    try (NativeStderrCapture stderr = new NativeStderrCapture()) {
      Mat result = imdecode(joined, flags, into);
      warning = stderr.first();
      return result.cols() == expected.width() && result.rows() == expected.height();
    } catch (RuntimeException refused) {
      warning = "";
      return false; // JavaCPP gives OpenCV's exceptions no type of their own
    }
  }

  /** What the format's library had to say of the last file; empty if nothing. */
  String warning() {
    return warning;
  }

  private BadSampleException undecodable(FieldReader fields) {
    return warning.isEmpty()
        ? new BadSampleException(
            Fault.UNREADABLE,
            "the " + fields.format() + " file is damaged, or of a kind that OpenCV can't decode")
        : fields.damaged(warning);
  }

  /** Gives back the working memory that an unusually large image took, but for the picture. */
  void trimScratch() {
    encoded.trim();
    eightBit.trim();
    // A matrix that no decoder has filled has no element size, and asking for it throws.
    if (samples != null && !samples.empty() && samples.total() * samples.elemSize() > 16 << 20) {
      samples.release();
    }
  }

  void trimPicture() {
    picture.trim();
  }

  @Override
  public void close() {
    encoded.close();
    picture.close();
    eightBit.close();
    if (samples != null) {
      samples.deallocate();
      samples = null;
    }
  }
}
