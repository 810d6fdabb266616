package io.augstream.kernel;

import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/** The one vector width that all kernels use. */
public final class Lanes {
  static final VectorShape SHAPE =
      VectorShape.forBitSize(Math.min(512, IntVector.SPECIES_PREFERRED.vectorBitSize()));
  static final VectorSpecies<Integer> INTS = VectorSpecies.of(int.class, SHAPE);
  static final VectorSpecies<Float> FLOATS = VectorSpecies.of(float.class, SHAPE);
  static final VectorSpecies<Long> LONGS = VectorSpecies.of(long.class, SHAPE);
  static final VectorSpecies<Short> SHORTS = VectorSpecies.of(short.class, SHAPE);
  static final VectorSpecies<Byte> BYTES = VectorSpecies.of(byte.class, SHAPE);

  /** Pixels in a vector. */
  public static final int COUNT = INTS.length();

  /** Narrower vectors with as many lanes as the ints or the shorts have, to convert to and from. */
  static final VectorSpecies<Short> HALF_SHORTS =
      VectorSpecies.of(short.class, VectorShape.forBitSize(16 * COUNT));

  static final VectorSpecies<Byte> HALF_BYTES =
      VectorSpecies.of(byte.class, HALF_SHORTS.vectorShape());
  static final VectorSpecies<Byte> QUARTER_BYTES =
      VectorSpecies.of(byte.class, VectorShape.forBitSize(Math.max(64, 8 * COUNT)));

  /** A constant vector costs C2 almost no budget, and a broadcast as much as any operation. */
  static final IntVector ZERO = IntVector.zero(INTS);

  static final IntVector BYTE = IntVector.broadcast(INTS, 0xFF);

  /** The even bytes of an int: red and blue, each with a byte of headroom. */
  static final int EVEN = 0x00FF00FF;

  /**
   * Adding 1.5 x 2^23 leaves a float's nearest whole number in its low bits. JDK 17 has no fast
   * vector conversion from float to int.
   */
  static final float ROUNDER = 12582912f;

  static final int ROUNDER_BITS = Float.floatToRawIntBits(ROUNDER);

  private Lanes() {}

  static IntVector ints(IntUnaryOperator lane) {
    return IntVector.fromArray(INTS, IntStream.range(0, COUNT).map(lane).toArray(), 0);
  }

  static VectorShuffle<Integer> shuffle(IntUnaryOperator lane) {
    return VectorShuffle.fromOp(INTS, lane);
  }
}
