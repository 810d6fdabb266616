package io.augstream.kernel;

import static io.augstream.kernel.Lanes.COUNT;
import static io.augstream.kernel.Lanes.FLOATS;
import static io.augstream.kernel.Lanes.INTS;
import static io.augstream.kernel.Lanes.LONGS;
import static io.augstream.kernel.Lanes.shuffle;
import static jdk.incubator.vector.VectorOperators.I2F;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;

import io.augstream.image.LittleEndian;
import io.augstream.image.Rect;
import io.augstream.primitive.Sampling;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorShuffle;

/**
 * Reads a source at any points, which are clamped to it. Pixels are fetched by scalar loads, which
 * beat the hardware's gathers, and blended as vectors.
 */
public final class Sampler {
  private static final int LENGTH = Points.LENGTH;

  /** Pairs that are fetched in this order fall into place when two vectors of them are merged. */
  private static final VectorShuffle<Integer> EVENS_FIRST =
      shuffle(i -> 2 * i % COUNT + 2 * i / COUNT);

  private static final VectorShuffle<Integer> IN_ORDER = shuffle(i -> i);
  private static final float CUBIC = -0.75f;

  private final int[] places = new int[LENGTH];

  /** How far each point lies past its pixel, in 256ths, in both halves of an int. */
  private final int[] across = new int[LENGTH];

  private final int[] down = new int[LENGTH];

  /** The two pixels above each point, and the two below. */
  private final long[] above = new long[LENGTH];

  private final long[] below = new long[LENGTH];

  private final int[] fetched = new int[LENGTH];
  private final float[][] cubics = new float[8][LENGTH];
  private final Accumulator sum = new Accumulator();

  /**
   * Samples a run of points.
   *
   * @param source the pixels of {@code area}, four bytes each; at least 4 x 4
   */
  public void sample(
      byte[] source, Rect area, Points points, Sampling sampling, int[] target, int to, int count) {
    locate(points, area, sampling, count);
    int stride = 4 * area.width();
    switch (sampling) {
      case NEAREST -> fetch(source, 0, target, to, count);
      case BILINEAR -> {
        fetchPairs(source, 0, above, count);
        fetchPairs(source, stride, below, count);
        blendAcross(above, target, to, count);
        blendAcross(below, fetched, 0, count);
        blendDown(target, to, count);
      }
      case BICUBIC -> {
        cubic(across, 0, count);
        cubic(down, 4, count);
        for (int tap = 0; tap < 16; tap++) {
          fetch(source, (tap / 4 - 1) * stride + 4 * (tap % 4 - 1), fetched, 0, count);
          sum.add(fetched, cubics[tap % 4], cubics[4 + tap / 4], count);
        }
        sum.drain(target, to, count);
      }
    }
  }

  /**
   * Splits the points into pixels and fractions. Adding a power of two leaves fixed point in a
   * float's low bits, and since floats order as their bits do, one clamp on those serves for any
   * value, NaN included.
   */
  private void locate(Points points, Rect area, Sampling sampling, int count) {
    int bits = Math.min(8, Integer.numberOfLeadingZeros(Math.max(area.width(), area.height())) - 9);
    float power = 1 << (23 - bits);
    int zero = Float.floatToRawIntBits(power);
    float center = sampling == Sampling.NEAREST ? 0 : 0.5f;
    float left = area.x() + center;
    float top = area.y() + center;
    int least = zero + (1 << bits);
    int mostX = zero + ((area.width() - 3) << bits);
    int mostY = zero + ((area.height() - 3) << bits);
    int stride = area.width();
    int origin = (zero >>> bits) * (stride + 1);
    int fraction = (1 << bits) - 1;
    int twice = 0x10001 << (8 - bits);
    VectorShuffle<Integer> order = sampling == Sampling.BILINEAR ? EVENS_FIRST : IN_ORDER;
    float[] xs = points.xs;
    float[] ys = points.ys;
    for (int i = 0; i < count; i += COUNT) {
      IntVector x =
          FloatVector.fromArray(FLOATS, xs, i)
              .sub(left)
              .add(power)
              .reinterpretAsInts()
              .max(least)
              .min(mostX);
      IntVector y =
          FloatVector.fromArray(FLOATS, ys, i)
              .sub(top)
              .add(power)
              .reinterpretAsInts()
              .max(least)
              .min(mostY);
      y.lanewise(LSHR, bits)
          .mul(stride)
          .add(x.lanewise(LSHR, bits))
          .sub(origin)
          .lanewise(LSHL, 2)
          .rearrange(order)
          .intoArray(places, i);
      x.and(fraction).mul(twice).intoArray(across, i);
      y.and(fraction).mul(twice).intoArray(down, i);
    }
  }

  private void fetch(byte[] source, int offset, int[] target, int to, int count) {
    for (int i = 0; i < count; i++) {
      target[to + i] = LittleEndian.getInt(source, places[i] + offset);
    }
  }

  private void fetchPairs(byte[] source, int offset, long[] pairs, int count) {
    for (int i = 0; i < ((count + COUNT - 1) & -COUNT); i++) {
      pairs[i] = LittleEndian.getLong(source, places[i] + offset);
    }
  }

  /** Blends each pair, in 16-bit lanes: first an int's even bytes, then its odd ones. */
  private void blendAcross(long[] pairs, int[] target, int to, int count) {
    for (int i = 0; i < count; i += COUNT) {
      LongVector evens = LongVector.fromArray(LONGS, pairs, i);
      LongVector odds = LongVector.fromArray(LONGS, pairs, i + COUNT / 2);
      ShortVector a = evens.and(0xFFFFFFFFL).or(odds.lanewise(LSHL, 32)).reinterpretAsShorts();
      ShortVector b =
          evens.lanewise(LSHR, 32).or(odds.and(0xFFFFFFFF00000000L)).reinterpretAsShorts();
      ShortVector share = IntVector.fromArray(INTS, across, i).reinterpretAsShorts();
      ShortVector even =
          b.and((short) 0xFF)
              .sub(a.and((short) 0xFF))
              .mul(share)
              .add(a.lanewise(LSHL, 8))
              .add((short) 128);
      ShortVector odd =
          b.lanewise(LSHR, 8)
              .sub(a.lanewise(LSHR, 8))
              .mul(share)
              .add(a.and((short) 0xFF00))
              .add((short) 128);
      even.lanewise(LSHR, 8)
          .or(odd.and((short) 0xFF00))
          .reinterpretAsInts()
          .intoArray(target, to + i);
    }
  }

  /**
   * The same blend again: both in one loop would pass the budget, and a shared method would box.
   */
  private void blendDown(int[] target, int to, int count) {
    for (int i = 0; i < count; i += COUNT) {
      ShortVector a = IntVector.fromArray(INTS, target, to + i).reinterpretAsShorts();
      ShortVector b = IntVector.fromArray(INTS, fetched, i).reinterpretAsShorts();
      ShortVector share = IntVector.fromArray(INTS, down, i).reinterpretAsShorts();
      ShortVector even =
          b.and((short) 0xFF)
              .sub(a.and((short) 0xFF))
              .mul(share)
              .add(a.lanewise(LSHL, 8))
              .add((short) 128);
      ShortVector odd =
          b.lanewise(LSHR, 8)
              .sub(a.lanewise(LSHR, 8))
              .mul(share)
              .add(a.and((short) 0xFF00))
              .add((short) 128);
      even.lanewise(LSHR, 8)
          .or(odd.and((short) 0xFF00))
          .reinterpretAsInts()
          .intoArray(target, to + i);
    }
  }

  /** The four weights of Keys' cubic at each fraction. */
  private void cubic(int[] fractions, int first, int count) {
    for (int i = 0; i < count; i += COUNT) {
      FloatVector t =
          ((FloatVector) IntVector.fromArray(INTS, fractions, i).and(0xFF).convert(I2F, 0))
              .mul(1 / 256f);
      FloatVector u = t.neg().add(1);
      FloatVector outer = t.mul(u).mul(CUBIC);
      outer.mul(u).intoArray(cubics[first], i);
      t.mul(CUBIC + 2).sub(CUBIC + 3).mul(t).mul(t).add(1).intoArray(cubics[first + 1], i);
      u.mul(CUBIC + 2).sub(CUBIC + 3).mul(u).mul(u).add(1).intoArray(cubics[first + 2], i);
      outer.mul(t).intoArray(cubics[first + 3], i);
    }
  }
}
