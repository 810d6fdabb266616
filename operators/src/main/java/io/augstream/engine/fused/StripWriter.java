package io.augstream.engine.fused;

import io.augstream.image.Rect;
import io.augstream.kernel.FloatKernels;
import io.augstream.kernel.Lanes;
import io.augstream.kernel.PackKernels;
import io.augstream.sample.DType;
import io.augstream.sample.Output;

/** Pulls a stage's strips, and writes them in the output's type and layout. */
final class StripWriter {
  private final Output output;
  private final byte[] tensor;
  private final int planeLength;
  private final float[] gains;
  private final float[] offsets;

  /** A strip as float32, on its way to a 16-bit type. */
  private final byte[] floats;

  private StripWriter(Stage stage, Output output, byte[] tensor) {
    this.output = output;
    this.tensor = tensor;
    planeLength = (int) stage.window.pixels();
    gains = new float[output.type() == DType.UINT8 ? 0 : 3 * Lanes.COUNT];
    offsets = new float[gains.length];
    for (int i = 0; i < gains.length; i++) {
      gains[i] = i < 3 ? output.gain(i) : gains[i - 3];
      offsets[i] = i < 3 ? output.offset(i) : offsets[i - 3];
    }
    floats =
        output.type().bytes() == 2
            ? stage.scratch.bytes(12L * stage.stripRows() * stage.window.width())
            : tensor;
  }

  static void write(Stage stage, Output output, byte[] tensor) {
    StripWriter writer = new StripWriter(stage, output, tensor);
    Rect window = stage.window;
    int[] strip = stage.scratch.ints((long) stage.stripRows() * window.width());
    for (int row = 0; row < window.height(); row += stage.stripRows()) {
      int rows = Math.min(stage.stripRows(), window.height() - row);
      stage.fill(window.y() + row, rows, strip, 0);
      if (output.layout() == Output.Layout.HWC) {
        writer.interleaved(strip, 3 * row * window.width(), rows * window.width());
      } else {
        writer.planes(strip, row * window.width(), rows * window.width());
      }
    }
  }

  private void interleaved(int[] strip, int element, int count) {
    switch (output.type()) {
      case UINT8 -> PackKernels.pack(strip, 0, tensor, element, count);
      case FLOAT32 ->
          FloatKernels.interleaved(strip, 0, gains, offsets, tensor, 4 * element, count);
      default -> {
        FloatKernels.interleaved(strip, 0, gains, offsets, floats, 0, count);
        halve(element, 3 * count);
      }
    }
  }

  private void planes(int[] strip, int element, int count) {
    if (output.type() == DType.UINT8) {
      PackKernels.planes(strip, tensor, element, planeLength, count);
      return;
    }
    for (int channel = 0; channel < 3; channel++, element += planeLength) {
      if (output.type() == DType.FLOAT32) {
        FloatKernels.plane(
            strip, 0, channel, gains[channel], offsets[channel], tensor, 4 * element, count);
      } else {
        FloatKernels.plane(strip, 0, channel, gains[channel], offsets[channel], floats, 0, count);
        halve(element, count);
      }
    }
  }

  private void halve(int element, int count) {
    if (output.type() == DType.FLOAT16) {
      FloatKernels.toFloat16(floats, tensor, 2 * element, count);
    } else {
      FloatKernels.toBfloat16(floats, tensor, 2 * element, count);
    }
  }
}
