package io.augstream.kernel;

import static io.augstream.kernel.Lanes.COUNT;
import static io.augstream.kernel.Lanes.HALF_BYTES;
import static io.augstream.kernel.Lanes.INTS;
import static io.augstream.kernel.Lanes.QUARTER_BYTES;
import static io.augstream.kernel.Lanes.SHORTS;
import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.B2I;
import static jdk.incubator.vector.VectorOperators.B2S;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;

/** Chroma upsampling and color conversion in libjpeg's arithmetic, on samples that are less 128. */
public final class YccKernels {
  private static final int CENTER = (128 << 16) + (1 << 15);

  private YccKernels() {}

  /** JFIF's conversion, with 16 bits of fraction. */
  public static void toRgb(
      byte[] luma,
      int lumaFrom,
      byte[] blue,
      int blueFrom,
      byte[] red,
      int redFrom,
      int[] pixels,
      int to,
      int count) {
    for (int i = 0; i < count; i += COUNT) {
      IntVector y =
          ((IntVector)
                  ByteVector.fromArray(QUARTER_BYTES, luma, lumaFrom + i)
                      .convertShape(B2I, INTS, 0))
              .lanewise(LSHL, 16)
              .add(CENTER);
      IntVector cb =
          (IntVector)
              ByteVector.fromArray(QUARTER_BYTES, blue, blueFrom + i).convertShape(B2I, INTS, 0);
      IntVector cr =
          (IntVector)
              ByteVector.fromArray(QUARTER_BYTES, red, redFrom + i).convertShape(B2I, INTS, 0);
      IntVector r = cr.mul(91881).add(y).max(0).min(0xFFFFFF);
      IntVector g = cb.mul(-22554).add(cr.mul(-46802)).add(y).max(0).min(0xFFFFFF);
      IntVector b = cb.mul(116130).add(y).max(0).min(0xFFFFFF);
      r.lanewise(LSHR, 16)
          .or(g.lanewise(LSHR, 8).and(0xFF00))
          .or(b.and(0xFF0000))
          .intoArray(pixels, to + i);
    }
  }

  public static void gray(byte[] luma, int from, int[] pixels, int to, int count) {
    for (int i = 0; i < count; i += COUNT) {
      ((IntVector) ByteVector.fromArray(QUARTER_BYTES, luma, from + i).convertShape(B2I, INTS, 0))
          .add(128)
          .mul(0x010101)
          .intoArray(pixels, to + i);
    }
  }

  /** Three times the nearer row, plus the farther. */
  public static void blendRows(byte[] samples, int near, int far, short[] sums, int to, int count) {
    for (int i = 0; i < count; i += 2 * COUNT) {
      ShortVector nearer =
          (ShortVector)
              ByteVector.fromArray(HALF_BYTES, samples, near + i).convertShape(B2S, SHORTS, 0);
      ShortVector farther =
          (ShortVector)
              ByteVector.fromArray(HALF_BYTES, samples, far + i).convertShape(B2S, SHORTS, 0);
      nearer.mul((short) 3).add(farther).intoArray(sums, to + i);
    }
  }

  /** Makes two samples of each sum from the second on, each leaning towards one neighbor. */
  public static void doubleWidth(
      short[] sums, short leftBias, short rightBias, byte[] samples, int count) {
    for (int i = 0; i < count; i += 2 * COUNT) {
      ShortVector center = ShortVector.fromArray(SHORTS, sums, i + 1).mul((short) 3);
      ShortVector left = center.add(ShortVector.fromArray(SHORTS, sums, i)).add(leftBias);
      ShortVector right = center.add(ShortVector.fromArray(SHORTS, sums, i + 2)).add(rightBias);
      left.lanewise(ASHR, 4)
          .and((short) 0xFF)
          .or(right.lanewise(LSHL, 4).and((short) 0xFF00))
          .reinterpretAsBytes()
          .intoArray(samples, 2 * i);
    }
  }
}
