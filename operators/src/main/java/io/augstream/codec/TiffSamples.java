package io.augstream.codec;

import static org.bytedeco.opencv.global.opencv_core.CV_16F;
import static org.bytedeco.opencv.global.opencv_core.CV_16S;
import static org.bytedeco.opencv.global.opencv_core.CV_16U;
import static org.bytedeco.opencv.global.opencv_core.CV_32F;
import static org.bytedeco.opencv.global.opencv_core.CV_32S;
import static org.bytedeco.opencv.global.opencv_core.CV_64F;
import static org.bytedeco.opencv.global.opencv_core.CV_8S;
import static org.bytedeco.opencv.global.opencv_core.CV_8U;
import static org.bytedeco.opencv.global.opencv_core.CV_MAKETYPE;

import io.augstream.image.Size;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.opencv.opencv_core.Mat;

/**
 * Gathers a TIFF page's numbers from its blocks into a matrix, unscaled, with a channel for each
 * band. OpenCV has no integers of 64 bits, so those become doubles; nor unsigned ones of 32, so
 * those are taken as signed.
 */
final class TiffSamples {
  private static final int DIFFERENCES = 2;
  private static final int FLOAT_DIFFERENCES = 3;

  private final TiffPage page;
  private final TiffBlocks blocks;
  private final Size size;
  private final int bits;
  private final long predictor;
  private final boolean bigEndian;
  private final boolean longs;

  /** Of one sample in the matrix. */
  private final int bytes;

  /** Of one pixel in a block's row, once it is unpacked. */
  private final int stride;

  private final byte[] unpacked;

  TiffSamples(TiffPage page, TiffBlocks blocks, Size size) {
    this.page = page;
    this.blocks = blocks;
    this.size = size;
    bits = page.bits();
    predictor = blocks.predictor();
    bigEndian = page.directory().fields.bigEndian();
    longs = bits == 64 && !page.isFloat();
    bytes = (bits + 7) / 8;
    stride = blocks.bands() * bytes;
    unpacked = new byte[blocks.width * stride];
    if (predictor > FLOAT_DIFFERENCES || (predictor >= DIFFERENCES && bits % 8 != 0)) {
      throw page.unusable("samples under a predictor that is not read (" + predictor + ")");
    }
  }

  /** A new matrix. Call it within a {@code PointerScope}. */
  Mat read() {
    return readInto(new Mat(size.height(), size.width(), CV_MAKETYPE(depth(), page.bands())));
  }

  /** Fills a continuous matrix of the page's size, depth and bands. */
  Mat readInto(Mat matrix) {
    BytePointer memory = matrix.data();
    int pixelBytes = page.bands() * bytes;
    byte[] pixels = new byte[stride == pixelBytes ? 0 : blocks.width * pixelBytes];
    blocks.forEachRow(
        (plane, x, y, row) -> {
          byte[] samples = littleEndian(row);
          int count = Math.min(blocks.width, size.width() - x);
          memory.position(((long) y * size.width() + x) * pixelBytes);
          if (stride == pixelBytes) {
            memory.put(samples, 0, count * pixelBytes);
            return;
          }
          memory.get(pixels, 0, count * pixelBytes);
          for (int i = 0; i < count; i++) {
            for (int part = 0; part < bytes; part++) {
              pixels[i * pixelBytes + plane * bytes + part] = samples[i * bytes + part];
            }
          }
          memory.put(pixels, 0, count * pixelBytes);
        });
    return matrix;
  }

  private int depth() {
    return switch (bytes) {
      case 1 -> page.isSigned() ? CV_8S : CV_8U;
      case 2 -> page.isFloat() ? CV_16F : page.isSigned() ? CV_16S : CV_16U;
      case 4 -> page.isFloat() ? CV_32F : CV_32S;
      default -> CV_64F;
    };
  }

  private byte[] littleEndian(byte[] row) {
    if (bits % 8 != 0) {
      return unpackBits(row);
    }
    if (predictor == FLOAT_DIFFERENCES) {
      return unpackFloats(row);
    }
    byte[] samples = bigEndian && bytes > 1 ? swapBytes(row) : row;
    if (predictor == DIFFERENCES) {
      addDifferences(samples, stride, bytes);
    }
    if (longs) {
      ByteBuffer numbers = ByteBuffer.wrap(samples).order(ByteOrder.LITTLE_ENDIAN);
      for (int at = 0; at < samples.length; at += Long.BYTES) {
        numbers.putDouble(at, (double) numbers.getLong(at));
      }
    }
    return samples;
  }

  private byte[] unpackBits(byte[] row) {
    int held = 0;
    int heldCount = 0;
    for (int in = 0, out = 0; out < unpacked.length; out += bytes) {
      for (; heldCount < bits; heldCount += 8) {
        held = held << 8 | (row[in++] & 0xFF);
      }
      heldCount -= bits;
      int value = (held >> heldCount) & ((1 << bits) - 1);
      unpacked[out + bytes - 1] = (byte) (value >> 8);
      unpacked[out] = (byte) value;
    }
    return unpacked;
  }

  /** The row holds every float's highest byte, then every float's next, and so on. */
  private byte[] unpackFloats(byte[] row) {
    addDifferences(row, stride / bytes, 1);
    int count = row.length / bytes;
    for (int part = 0; part < bytes; part++) {
      for (int i = 0; i < count; i++) {
        unpacked[i * bytes + bytes - 1 - part] = row[part * count + i];
      }
    }
    return unpacked;
  }

  private byte[] swapBytes(byte[] row) {
    for (int i = 0; i < row.length; i++) {
      unpacked[i] = row[i ^ (bytes - 1)];
    }
    return unpacked;
  }

  /** Adds to each little-endian number of this many bytes the one that lies a stride before it. */
  private static void addDifferences(byte[] row, int stride, int bytes) {
    int sum = 0;
    for (int i = stride; i < row.length; i++) {
      int carry = (i & (bytes - 1)) == 0 ? 0 : sum >> 8;
      sum = (row[i] & 0xFF) + (row[i - stride] & 0xFF) + carry;
      row[i] = (byte) sum;
    }
  }
}
