package io.augstream.cuda.render;

import io.augstream.cuda.device.CudaStream;
import io.augstream.image.Rect;
import io.augstream.image.Rgb;
import io.augstream.primitive.ColorMatrix;
import io.augstream.primitive.FixedPoint;
import io.augstream.primitive.HsvShift;
import io.augstream.primitive.Noise;
import io.augstream.primitive.Paste;
import io.augstream.primitive.Pointwise;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** What a sweep does to each pixel before storing it, as {@code render_epilogue.cuh} reads that. */
final class Epilogue {
  private static final int MATRIX = 0;
  private static final int CURVE = 1;
  private static final int HSV = 2;
  private static final int PATCH = 3;
  private static final int NOISE = 4;
  private static final int LAYER = 5;

  private static final ByteBuffer NONE = ByteBuffer.allocate(0);

  private ByteBuffer bytes = NONE;
  private int length;

  boolean isEmpty() {
    return length == 0;
  }

  void color(Pointwise change) {
    change.match(this::matrix, curve -> add(CURVE, 784).put(curve.table()), this::hsv);
  }

  private ByteBuffer matrix(ColorMatrix matrix) {
    FixedPoint fixed = FixedPoint.of(matrix);
    ByteBuffer operation = add(MATRIX, 64).putInt(fixed.bits()).putInt(0);
    Arrays.stream(fixed.values()).forEach(operation::putInt);
    return operation;
  }

  private ByteBuffer hsv(HsvShift shift) {
    ByteBuffer operation =
        add(HSV, 32).putInt(shift.wheelSteps()).putInt(shift.turnsOnly() ? 0 : 1);
    operation.putFloat(shift.saturationGain()).putFloat(shift.saturationOffset());
    return operation.putFloat(shift.valueGain()).putFloat(shift.valueOffset());
  }

  void patch(Placement at, Rect area, Rgb fill) {
    addWithin(PATCH, 64, at, area).putInt(fill.packed());
  }

  void noise(Placement at, Rect area, Noise noise) {
    ByteBuffer operation = addWithin(NOISE, 80, at, area);
    operation.putInt(noise.seed()).putInt(noise.perChannel() ? 1 : 0).putFloat(noise.mean());
    operation.putFloat(noise.red()).putFloat(noise.green()).putFloat(noise.blue());
  }

  void layer(Placement at, DeviceView picture, Paste.Layer layer) {
    int[] weights = new int[2];
    FixedPoint.quantize(layer.shares(), 2, FixedPoint.tapBits(false), weights, 0, 1);
    ByteBuffer operation = addWithin(LAYER, 80, at, picture.window().shifted(layer.x(), layer.y()));
    picture.put(operation);
    operation.putInt((short) weights[1]);
  }

  /** Sends the operations, and writes their address and length. */
  void put(ByteBuffer job, CudaStream stream) {
    long address = 0;
    if (length > 0) {
      CudaStream.Upload upload = stream.stage(length);
      upload.bytes().put(bytes.array(), 0, length);
      address = upload.address();
    }
    job.putLong(address).putInt(length);
  }

  private ByteBuffer addWithin(int kind, int size, Placement at, Rect area) {
    ByteBuffer operation = add(kind, size);
    at.put(operation);
    return LazyImage.put(operation, area);
  }

  /** Sizes are multiples of 16, so that every operation is aligned. */
  private ByteBuffer add(int kind, int size) {
    if (length + size > bytes.capacity()) {
      bytes = ByteBuffer.wrap(Arrays.copyOf(bytes.array(), 2 * length + size + 128));
      bytes.order(ByteOrder.LITTLE_ENDIAN);
    }
    bytes.position(length).putInt(kind).putInt(size);
    length += size;
    return bytes;
  }
}
