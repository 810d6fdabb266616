package io.augstream.engine.opencv;

import static org.bytedeco.opencv.global.opencv_core.CV_16F;
import static org.bytedeco.opencv.global.opencv_core.CV_16U;
import static org.bytedeco.opencv.global.opencv_core.CV_32F;
import static org.bytedeco.opencv.global.opencv_core.CV_8UC1;
import static org.bytedeco.opencv.global.opencv_core.CV_MAKETYPE;
import static org.bytedeco.opencv.global.opencv_core.LUT;
import static org.bytedeco.opencv.global.opencv_core.extractChannel;
import static org.bytedeco.opencv.global.opencv_core.split;

import io.augstream.codec.PooledMat;
import io.augstream.image.Size;
import io.augstream.sample.DType;
import io.augstream.sample.Halves;
import io.augstream.sample.Output;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.bytedeco.opencv.opencv_core.Mat;
import org.bytedeco.opencv.opencv_core.MatVector;
import org.jspecify.annotations.Nullable;

/** Writes a finished picture as a tensor of any type and layout. */
final class MatWriter {
  private final PooledMat levels;
  private final PooledMat elements;
  private final PooledMat tablePool;

  /** The output that {@link #tablePool} holds a table for. */
  private @Nullable Output tabulated;

  MatWriter(MatPools pools) {
    levels = pools.add();
    elements = pools.add();
    tablePool = pools.add();
  }

  void write(Mat picture, Output output, ByteBuffer destination) {
    Size size = Mats.size(picture);
    int bytes = Math.toIntExact(output.bytes(size));
    if (output.layout() == Output.Layout.HWC) {
      Mat tensor = picture;
      if (output.type() != DType.UINT8) {
        tensor = elements.shaped(size.height(), size.width(), CV_MAKETYPE(depth(output), 3));
        LUT(picture, table(output), tensor);
      } else if (!picture.isContinuous()) {
        tensor = levels.rgb(size);
        picture.copyTo(tensor);
      }
      copy(tensor, destination, 0, bytes);
      return;
    }
    Mat stacked = levels.shaped(3 * size.height(), size.width(), CV_8UC1);
    Mat[] planes = new Mat[3];
    Arrays.setAll(planes, c -> stacked.rowRange(c * size.height(), (c + 1) * size.height()));
    split(picture, new MatVector(planes));
    if (output.type() == DType.UINT8) {
      copy(stacked, destination, 0, bytes);
      return;
    }
    for (int channel = 0; channel < 3; channel++) {
      int depth = output.type() == DType.FLOAT16 ? CV_16F : depth(output);
      Mat plane = elements.shaped(size.height(), size.width(), depth);
      if (output.type() == DType.BFLOAT16) {
        Mat entries = new Mat();
        extractChannel(table(output), entries, channel);
        LUT(planes[channel], entries, plane);
      } else {
        planes[channel].convertTo(plane, depth, output.gain(channel), output.offset(channel));
      }
      copy(plane, destination, channel * (bytes / 3), bytes / 3);
    }
  }

  private static void copy(Mat continuous, ByteBuffer destination, int at, int bytes) {
    destination.put(at, continuous.data().capacity(bytes).asByteBuffer(), 0, bytes);
  }

  /** A table only moves bits, so both kinds of half can pass as whole numbers. */
  private static int depth(Output output) {
    return output.type() == DType.FLOAT32 ? CV_32F : CV_16U;
  }

  /** The element for each level of each channel. OpenCV has no bfloat16 of its own. */
  private Mat table(Output output) {
    Mat table = tablePool.shaped(1, 256, CV_MAKETYPE(depth(output), 3));
    if (!output.equals(tabulated)) {
      ByteBuffer entries =
          ByteBuffer.allocate(768 * output.type().bytes()).order(ByteOrder.LITTLE_ENDIAN);
      for (int level = 0; level < 256; level++) {
        for (int channel = 0; channel < 3; channel++) {
          float value = level * output.gain(channel) + output.offset(channel);
          switch (output.type()) {
            case FLOAT16 -> entries.putShort(Halves.toFloat16(value));
            case BFLOAT16 -> entries.putShort(Halves.toBfloat16(value));
            default -> entries.putFloat(value);
          }
        }
      }
      tablePool.bytes(0).put(entries.array(), 0, entries.capacity());
      tabulated = output;
    }
    return table;
  }
}
