package io.augstream.kernel;

import static io.augstream.kernel.Lanes.COUNT;
import static io.augstream.kernel.Lanes.INTS;
import static io.augstream.kernel.Lanes.SHORTS;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;

import io.augstream.primitive.FixedPoint;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;

/**
 * A weighted sum of runs of pixels: the rows of a resize, the taps of a blur, or two pictures to
 * blend. It works in 16-bit lanes, two channels to an int.
 */
public final class Taps {
  /** Keeps a sum with negative weights above zero, in levels. */
  static final int FLOOR = 96;

  /** Constants cost the compiler less of its budget than broadcasts in a kernel do. */
  static final ShortVector ZERO = ShortVector.zero(SHORTS);

  static final ShortVector LOW_BYTE = ShortVector.broadcast(SHORTS, (short) 0xFF);
  private static final ShortVector HIGH_BYTE = ShortVector.broadcast(SHORTS, (short) 0xFF00);

  private int spacing;

  /** The taps from {@code first} up to {@code end} are those with any weight. */
  private int first;

  private int[] weights = new int[8];
  private int end;
  private int bits = 8;

  /** What a sum starts from, in both halves of an int: the floor, and a half for rounding. */
  static int bias(int bits) {
    return ((floor(bits) << bits) + (1 << (bits - 1))) * 0x10001;
  }

  static short floor(int bits) {
    return (short) (bits == 8 ? 0 : FLOOR);
  }

  /** Sets the weights, for runs that lie {@code spacing} pixels apart. */
  public void set(double[] exact, int taps, boolean signed, int spacing) {
    if (weights.length < taps) {
      weights = new int[taps];
    }
    bits = FixedPoint.tapBits(signed);
    FixedPoint.quantize(exact, taps, bits, weights, 0, 1);
    this.spacing = spacing;
    first = 0;
    end = taps;
    while (weights[first] == 0) {
      first++;
    }
    while (weights[end - 1] == 0) {
      end--;
    }
  }

  /** Sums the runs, the first of which starts at {@code from}. */
  public void apply(int[] source, int from, int[] target, int to, int length) {
    if (end - first == 1) {
      System.arraycopy(source, from + first * spacing, target, to, length);
    } else if (bits == 8) {
      sum(source, from + first * spacing, target, to, length);
    } else {
      sumSigned(source, from + first * spacing, target, to, length);
    }
  }

  /** Such a sum needs no clipping. Two vectors at a time would, in some runs, be boxed. */
  private void sum(int[] source, int from, int[] target, int to, int length) {
    // Not a constant: a sum that starts from one is always boxed.
    ShortVector half = ShortVector.broadcast(SHORTS, (short) 128);
    for (int i = 0; i < length; i += COUNT) {
      ShortVector even = half;
      ShortVector odd = half;
      for (int tap = first, at = from + i; tap < end; tap++, at += spacing) {
        ShortVector weight = ShortVector.broadcast(SHORTS, (short) weights[tap]);
        ShortVector run = IntVector.fromArray(INTS, source, at).reinterpretAsShorts();
        even = even.add(run.and(LOW_BYTE).mul(weight));
        odd = odd.add(run.lanewise(LSHR, 8).mul(weight));
      }
      even.lanewise(LSHR, 8).or(odd.and(HIGH_BYTE)).reinterpretAsInts().intoArray(target, to + i);
    }
  }

  private void sumSigned(int[] source, int from, int[] target, int to, int length) {
    int shift = bits;
    ShortVector bias = ShortVector.broadcast(SHORTS, (short) bias(bits));
    ShortVector floor = ShortVector.broadcast(SHORTS, floor(bits));
    for (int i = 0; i < length; i += COUNT) {
      ShortVector even = bias;
      ShortVector odd = bias;
      for (int tap = first, at = from + i; tap < end; tap++, at += spacing) {
        ShortVector weight = ShortVector.broadcast(SHORTS, (short) weights[tap]);
        ShortVector run = IntVector.fromArray(INTS, source, at).reinterpretAsShorts();
        even = even.add(run.and(LOW_BYTE).mul(weight));
        odd = odd.add(run.lanewise(LSHR, 8).mul(weight));
      }
      even = even.lanewise(LSHR, shift).sub(floor).max(ZERO).min(LOW_BYTE);
      odd = odd.lanewise(LSHR, shift).sub(floor).max(ZERO).min(LOW_BYTE);
      even.or(odd.lanewise(LSHL, 8)).reinterpretAsInts().intoArray(target, to + i);
    }
  }
}
