package io.augstream.engine.fused;

import io.augstream.image.Rect;
import io.augstream.kernel.FloatKernels;
import io.augstream.kernel.Lanes;
import io.augstream.kernel.PackKernels;
import io.augstream.sample.DType;
import io.augstream.sample.Output;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Pulls a stage's strips, and writes them in the output's type and layout. */
final class StripWriter {
  private final Output output;
  private final float[] gains;
  private final float[] offsets;

  /** Where the kernels write: the destination's array or, if it has none, room for one strip. */
  private final byte[] target;

  /** A strip as float32, on its way to a 16-bit type. */
  private final byte[] floats;

  private StripWriter(Stage stage, Output output, byte @Nullable [] array) {
    this.output = output;
    gains = new float[output.type() == DType.UINT8 ? 0 : 3 * Lanes.COUNT];
    offsets = new float[gains.length];
    for (int i = 0; i < gains.length; i++) {
      gains[i] = i < 3 ? output.gain(i) : gains[i - 3];
      offsets[i] = i < 3 ? output.offset(i) : offsets[i - 3];
    }
    long stripBytes = 3L * Float.BYTES * stage.stripRows() * stage.window.width();
    target = array != null ? array : stage.scratch.bytes(stripBytes);
    floats = output.type().bytes() == 2 ? stage.scratch.bytes(stripBytes) : target;
  }

  static void write(Stage stage, Output output, ByteBuffer destination) {
    var writer =
        new StripWriter(stage, output, destination.hasArray() ? destination.array() : null);
    Rect window = stage.window;
    int planes = output.layout() == Output.Layout.CHW ? 3 : 1;
    int rowBytes = 3 / planes * output.type().bytes() * window.width();
    int planeBytes = rowBytes * window.height();
    int[] strip = stage.scratch.ints((long) stage.stripRows() * window.width());
    for (int row = 0; row < window.height(); row += stage.stripRows()) {
      int rows = Math.min(stage.stripRows(), window.height() - row);
      stage.fill(window.y() + row, rows, strip, 0);
      int at = row * rowBytes;
      if (destination.hasArray()) {
        writer.convert(strip, rows * window.width(), destination.arrayOffset() + at, planeBytes);
        continue;
      }
      // JDK 17's vectors are fast only on arrays, so the strip is copied out while it is cached.
      int length = rows * rowBytes;
      writer.convert(strip, rows * window.width(), 0, length);
      for (int plane = 0; plane < planes; plane++) {
        destination.put(at + plane * planeBytes, writer.target, plane * length, length);
      }
    }
  }

  /** Writes so many pixels from this byte on. Planes lie {@code spacing} bytes apart. */
  private void convert(int[] strip, int count, int to, int spacing) {
    boolean halves = output.type().bytes() == 2;
    if (output.layout() == Output.Layout.HWC) {
      if (output.type() == DType.UINT8) {
        PackKernels.pack(strip, 0, target, to, count);
      } else {
        FloatKernels.interleaved(strip, 0, gains, offsets, floats, halves ? 0 : to, count);
        narrow(to, 3 * count);
      }
    } else if (output.type() == DType.UINT8) {
      PackKernels.planes(strip, target, to, spacing, count);
    } else {
      for (int channel = 0; channel < 3; channel++, to += spacing) {
        FloatKernels.plane(
            strip, 0, channel, gains[channel], offsets[channel], floats, halves ? 0 : to, count);
        narrow(to, count);
      }
    }
  }

  private void narrow(int to, int count) {
    if (output.type() == DType.FLOAT16) {
      FloatKernels.toFloat16(floats, target, to, count);
    } else if (output.type() == DType.BFLOAT16) {
      FloatKernels.toBfloat16(floats, target, to, count);
    }
  }
}
