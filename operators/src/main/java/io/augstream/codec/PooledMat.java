package io.augstream.codec;

import static org.bytedeco.opencv.global.opencv_core.CV_8UC3;

import io.augstream.image.Size;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.opencv.global.opencv_core;
import org.bytedeco.opencv.opencv_core.Mat;
import org.jspecify.annotations.Nullable;

/**
 * Native memory that is reused as matrices of any shape, since fresh memory for each image costs
 * more in page faults than most operations do. Making one loads nothing; using one loads OpenCV.
 * What it hands out outlives any {@code PointerScope}.
 */
public final class PooledMat implements AutoCloseable {
  /** The most that is held on to between images: a 16-megapixel photograph. */
  private static final long KEPT_BYTES = 48 << 20;

  /** The bytes of one channel, by OpenCV's depth code. */
  private static final int[] DEPTH_BYTES = {1, 1, 2, 2, 4, 4, 8, 2};

  private @Nullable BytePointer memory;
  private @Nullable Mat mat;
  private int rows;
  private int columns;
  private int type;

  /** A continuous matrix holding old bytes, valid until another shape is asked for. */
  public Mat shaped(int rows, int columns, int type) {
    if (mat != null && rows == this.rows && columns == this.columns && type == this.type) {
      return mat;
    }
    OpenCv.load();
    long bytes =
        (long) rows
            * columns
            * opencv_core.CV_MAT_CN(type)
            * DEPTH_BYTES[opencv_core.CV_MAT_DEPTH(type)];
    if (memory == null || bytes > memory.capacity() || memory.capacity() > KEPT_BYTES) {
      close();
      memory = new BytePointer(Math.max(bytes, Math.min(bytes + bytes / 2, KEPT_BYTES)));
      memory.retainReference();
    }
    dropMat();
    mat = new Mat(rows, columns, type, memory.position(0), Mat.AUTO_STEP).retainReference();
    this.rows = rows;
    this.columns = columns;
    this.type = type;
    return mat;
  }

  public Mat rgb(Size size) {
    return shaped(size.height(), size.width(), CV_8UC3);
  }

  /** A copy of the picture at the array's start. */
  public Mat rgb(Size size, byte[] pixels) {
    Mat copy = rgb(size);
    bytes(0).put(pixels, 0, Math.toIntExact(3 * size.pixels()));
    return copy;
  }

  /** A view of a picture that is off the heap, or else of a copy. Call it within a scope. */
  public static Mat wrap(ByteBuffer rgb, Size size) {
    return new Mat(size.height(), size.width(), CV_8UC3, new BytePointer(rgb));
  }

  /** The memory under the last matrix, from this byte on. */
  public BytePointer bytes(long position) {
    return Objects.requireNonNull(memory).position(position);
  }

  /** Gives the memory back if an unusually large image grew it. */
  public void trim() {
    if (memory != null && memory.capacity() > KEPT_BYTES) {
      close();
    }
  }

  /** Gives the memory back. The pool can be used again. */
  @Override
  public void close() {
    dropMat();
    if (memory != null) {
      memory.deallocate();
      memory = null;
    }
  }

  private void dropMat() {
    if (mat != null) {
      mat.deallocate();
      mat = null;
    }
  }
}
