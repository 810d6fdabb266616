package io.augstream.cuda.render;

import io.augstream.cuda.device.CudaStream;
import io.augstream.plan.ResizePass;
import io.augstream.primitive.FixedPoint;
import io.augstream.primitive.Sampling;
import java.nio.ByteBuffer;

/**
 * One axis of a separable filter, as {@code render_taps.cuh} reads it.
 *
 * @param reaches where each position's taps are listed, or 0 if all read {@code count} pixels from
 *     {@code first} pixels further on
 * @param count where they differ, about how many taps a position has
 */
record FilterWeights(long reaches, long weights, int first, int count, int pitch, int bits) {
  /** Leaves the axis as it is. */
  static final FilterWeights NONE = new FilterWeights(0, 0, 0, 1, 0, FixedPoint.tapBits(false));

  /** Has the GPU work out the weights of these output positions. */
  static FilterWeights of(LaunchSchedule schedule, ResizePass.Axis axis, int start, int positions) {
    boolean cubic = axis.sampling() == Sampling.BICUBIC;
    int bits = FixedPoint.tapBits(cubic);
    int most = axis.taps();
    long reaches =
        schedule.stream.allocate(8L * positions + 2L * Math.multiplyExact(most, positions));
    long weights = reaches + 8L * positions;
    ByteBuffer job =
        schedule.add(KernelFunction.WEIGH, 0, positions).putLong(reaches).putLong(weights);
    job.putDouble(axis.origin()).putDouble(axis.step());
    job.putDouble(axis.reach()).putDouble(axis.widening()).putDouble(axis.lastShare());
    job.putInt(axis.usable().start()).putInt(axis.usable().end());
    job.putInt(cubic ? 1 : 0).putInt(axis.antialias() ? 1 : 0);
    job.putInt(start).putInt(most).putInt(bits).putInt(positions);
    return new FilterWeights(reaches, weights, 0, most - 1, positions, bits);
  }

  /** A blur's, less the taps at either end that round to nothing. */
  static FilterWeights of(CudaStream stream, float[] exact) {
    int[] weights = new int[exact.length];
    FixedPoint.quantize(FixedPoint.widened(exact), exact.length, NONE.bits, weights, 0, 1);
    int first = 0;
    int end = weights.length;
    while (weights[first] == 0) {
      first++;
    }
    while (weights[end - 1] == 0) {
      end--;
    }
    CudaStream.Upload upload = stream.stage(2 * (end - first));
    for (int tap = first; tap < end; tap++) {
      upload.bytes().putShort((short) weights[tap]);
    }
    return new FilterWeights(0, upload.address(), first, end - first, 1, NONE.bits);
  }

  void put(ByteBuffer job) {
    job.putLong(reaches).putLong(weights).putInt(first).putInt(count).putInt(pitch).putInt(bits);
  }
}
